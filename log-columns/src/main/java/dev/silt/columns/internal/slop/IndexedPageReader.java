package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.BlockReader;
import dev.silt.columns.internal.ColumnFile;
import dev.silt.columns.internal.vector.Dictionary;
import dev.silt.storage.internal.ByteSink;
import org.jspecify.annotations.Nullable;

/** Reads a page of one of Slop's own types through the block index. */
final class IndexedPageReader implements PageReader {
    private final BlockReader blocks;
    private final BlockDecoder decoder;
    private final byte[][] parts;
    private final boolean gzip;
    private final ByteSink inflated = new ByteSink();

    IndexedPageReader(BlockReader blocks, ColumnFormat format, @Nullable Dictionary dictionary) {
        this.blocks = blocks;
        decoder = new BlockDecoder(format, dictionary);
        parts = new byte[format.fileCount()][];
        gzip = format.storage().equals(ColumnFile.GZIP);
    }

    @Override
    public int load(int row, Block block) {
        blocks.locate(row);
        for (int file = 0; file < parts.length; file++) {
            parts[file] = blocks.load(file);
        }
        if (gzip) {
            inflated.clear();
            GzipMember.inflate(parts[0], blocks.rawLength(), blocks.firstRow() == 0, inflated);
            parts[0] = inflated.array();
        }
        decoder.decode(parts, blocks.endRow() - blocks.firstRow(), block);
        return blocks.firstRow();
    }

    @Override
    public Summary summary(int row) {
        return Summary.of(blocks, row, blocks.column().hasRange());
    }
}
