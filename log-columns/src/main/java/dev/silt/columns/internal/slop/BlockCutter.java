package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.PlainFile;
import dev.silt.storage.internal.ByteSink;
import java.util.List;
import java.util.stream.Stream;

/** Cuts a column's files, which have no block index, into blocks from front to back. It trusts none of their bytes. */
final class BlockCutter implements AutoCloseable {
    private final ColumnFormat format;
    private final SlopType type;
    private final List<PlainFile> files;
    private final int dictionarySize;
    private final ByteSink[] parts;

    BlockCutter(ColumnFormat format, List<PlainFile> files, int dictionarySize) {
        this.format = format;
        this.files = files;
        this.dictionarySize = dictionarySize;
        type = format.type();
        parts = files.stream().map(_ -> new ByteSink()).toArray(ByteSink[]::new);
    }

    /** Whether another row follows. The last file tells, since an empty value adds nothing to those before it. */
    boolean hasMore() {
        return files.getLast().hasMore();
    }

    /** Cuts the next block, of one row or more, and returns its row count. */
    int cut(int maxRows) {
        Stream.of(parts).forEach(ByteSink::clear);
        int limit = Math.min(maxRows, Block.MAX_ROWS);
        int rows = 0;
        do {
            for (int items = format.list() ? copyCount(format.groupsFile(), 1) : 1; items > 0; items--) {
                copyItem(files.getFirst(), parts[0]);
            }
            rows++;
        } while (rows < limit && parts[0].size() < Block.FULL_BYTES && hasMore());
        return rows;
    }

    /** The last block's bytes in each file. */
    byte[][] parts() {
        return Stream.of(parts).map(ByteSink::array).toArray(byte[][]::new);
    }

    private void copyItem(PlainFile in, ByteSink out) {
        int width = type.element().width;
        switch (type.framing()) {
            case NUMBER -> {
                if (type.element() == Element.VARINT) {
                    out.putVarint(in.readVarint());
                } else {
                    in.copy(width, out);
                }
            }
            case ARRAY, STRING, CUSTOM -> in.copy(copyCount(1, width) * width, out);
            case CSTRING, LINE -> {
                byte next;
                do {
                    next = in.readByte();
                    out.putByte(next);
                } while (next != type.terminator());
            }
            case ENUM -> out.putVarint(in.readLength(dictionarySize - 1));
        }
    }

    private int copyCount(int file, int width) {
        int count = files.get(file).readLength(Integer.MAX_VALUE / width);
        parts[file].putVarint(count);
        return count;
    }

    void requireEnd() {
        files.forEach(PlainFile::requireEnd);
    }

    @Override
    public void close() {
        files.forEach(PlainFile::close);
    }
}
