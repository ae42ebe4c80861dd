package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.vector.BytesVector;
import dev.silt.columns.internal.vector.Vector;
import dev.silt.storage.internal.ByteSink;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns one page's blocks into the bytes of each {@linkplain ColumnFormat#files file}, before compression. */
final class BlockEncoder {
    private final ColumnFormat format;
    private final SlopType type;
    private final Map<ByteBuffer, Integer> ordinals = new LinkedHashMap<>();

    BlockEncoder(ColumnFormat format) {
        this.format = format;
        type = format.type();
    }

    void encode(Block block, ByteSink[] parts) {
        switch (type.framing()) {
            case NUMBER -> type.element().pack(block.numbers(), block.itemCount(), type.order(), parts[0]);
            case ARRAY, STRING, CUSTOM -> putSized(block.bytes, parts[0], parts[1]);
            case CSTRING, LINE -> putTerminated(block.bytes, parts[0]);
            case ENUM -> putOrdinals(block.bytes, parts[0]);
        }
        for (int row = 0; format.list() && row < block.rows().size(); row++) {
            parts[format.groupsFile()].putVarint(block.firstItem(row + 1) - block.firstItem(row));
        }
        if (format.nullable()) {
            putNulls(block.rows(), parts[format.nullsFile()]);
        }
    }

    /** An enum's values so far, in order of first appearance. */
    List<byte[]> dictionary() {
        return ordinals.keySet().stream().map(ByteBuffer::array).toList();
    }

    private void putSized(BytesVector values, ByteSink out, ByteSink lengths) {
        for (int i = 0; i < values.size(); i++) {
            int length = values.end(i) - values.start(i);
            out.put(values.array(), values.start(i), length);
            lengths.putVarint(length / type.element().width);
        }
    }

    private void putTerminated(BytesVector values, ByteSink out) {
        for (int i = 0; i < values.size(); i++) {
            out.put(values.array(), values.start(i), values.end(i) - values.start(i));
            out.putByte(type.terminator());
        }
    }

    private void putOrdinals(BytesVector values, ByteSink out) {
        for (int i = 0; i < values.size(); i++) {
            out.putVarint(ordinals.computeIfAbsent(ByteBuffer.wrap(values.copy(i)), _ -> ordinals.size()));
        }
    }

    /** Pairs of counts: so many rows with a value, and then so many nulls. */
    private static void putNulls(Vector rows, ByteSink out) {
        for (int row = 0; row < rows.size(); ) {
            int firstNull = endOfRun(rows, row, false);
            out.putVarint(firstNull - row);
            row = endOfRun(rows, firstNull, true);
            out.putVarint(row - firstNull);
        }
    }

    private static int endOfRun(Vector rows, int from, boolean ofNulls) {
        int row = from;
        while (row < rows.size() && rows.isNull(row) == ofNulls) {
            row++;
        }
        return row;
    }
}
