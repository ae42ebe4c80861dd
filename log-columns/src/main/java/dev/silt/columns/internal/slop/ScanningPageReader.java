package dev.silt.columns.internal.slop;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a page that has no block index. It reaches a row by reading those before it, and goes back by starting over. */
final class ScanningPageReader implements PageReader {
    private final Supplier<BlockCutter> opener;
    private final Consumer<BlockCutter> closer;
    private final BlockDecoder decoder;
    private final int rows;
    private @Nullable BlockCutter cutter;
    private int nextRow;

    ScanningPageReader(Supplier<BlockCutter> opener, Consumer<BlockCutter> closer, BlockDecoder decoder, int rows) {
        this.opener = opener;
        this.closer = closer;
        this.decoder = decoder;
        this.rows = rows;
    }

    @Override
    public int load(int row, Block block) {
        if (cutter == null || row < nextRow) {
            release();
            cutter = opener.get();
            nextRow = 0;
        }
        try {
            int count = cutThrough(cutter, row);
            decoder.decode(cutter.parts(), count, block);
            return nextRow - count;
        } catch (RuntimeException e) {
            release();
            throw e;
        }
    }

    private int cutThrough(BlockCutter from, int row) {
        int count;
        do {
            count = from.cut(rows - nextRow);
            nextRow += count;
        } while (nextRow <= row);
        if (nextRow == rows) {
            from.requireEnd();
        }
        return count;
    }

    @Override
    public void release() {
        if (cutter != null) {
            closer.accept(cutter);
            cutter = null;
        }
    }
}
