package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.BlockReader;
import dev.silt.columns.internal.ColumnLayout;
import dev.silt.columns.internal.StoredTable;
import dev.silt.columns.internal.encoding.EncodedReader;
import dev.silt.columns.internal.encoding.ValueKind;

/** Reads what an {@link EncodedPageWriter} wrote. */
final class EncodedPageReader implements PageReader {
    /** Byte strings may be large, so few are held at once. */
    private static final int BYTES_ROWS = 64;

    private final EncodedReader in;
    private final BlockReader blocks;
    private final boolean numbers;

    EncodedPageReader(StoredTable table, ColumnLayout column) {
        in = EncodedReader.open(table, column);
        blocks = table.blocks(column);
        numbers = in.kind() != ValueKind.BYTES;
    }

    @Override
    public int load(int row, Block block) {
        int step = numbers ? EncodedReader.BLOCK_ROWS : BYTES_ROWS;
        int first = row - row % step;
        in.read(first, first + Math.min(step, in.rows() - first), block.rows());
        for (int i = 0; block.numbers.hasNulls() && i < block.itemCount(); i++) {
            if (block.numbers.isNull(i)) {
                block.numbers()[i] = 0;
            }
        }
        return first;
    }

    @Override
    public Summary summary(int row) {
        return Summary.of(blocks, row, numbers);
    }
}
