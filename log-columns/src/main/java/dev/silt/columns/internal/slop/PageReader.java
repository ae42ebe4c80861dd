package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.BlockReader;
import org.jspecify.annotations.Nullable;

/** Reads one column of one page, a block at a time. For one thread. */
interface PageReader {
    /** A block's rows within its page. */
    record Summary(int firstRow, int endRow, Block.Range range) {
        static Summary of(BlockReader blocks, int row, boolean hasRange) {
            blocks.locate(row);
            Block.Range range = hasRange ? new Block.Range(blocks.min(), blocks.max()) : Block.Range.NONE;
            return new Summary(blocks.firstRow(), blocks.endRow(), range);
        }
    }

    /** Fills a block with rows among which is the given one, and returns the first of them. */
    int load(int row, Block block);

    /** What the block index says of the block that holds a row, or null if only reading the block can tell. */
    default @Nullable Summary summary(int row) {
        return null;
    }

    /** Frees what the garbage collector would not. */
    default void release() {}
}
