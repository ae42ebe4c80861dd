package dev.silt.columns.internal.encoding;

import dev.silt.storage.internal.ByteSink;
import java.util.Arrays;

/** The numbers or codes of one block, before they are encoded. A null takes no room. */
final class Batch {
    static final int ROWS = 1024;

    private final long[] present = new long[ROWS / Long.SIZE];
    private long[] values = {};
    private int count;
    private int rows;

    int rows() {
        return rows;
    }

    int room() {
        return ROWS - rows;
    }

    /** The number of values that are not null. */
    int count() {
        return count;
    }

    long[] values() {
        return values;
    }

    void add(long value) {
        reserve(1);
        values[count++] = value;
        present[rows >>> 6] |= 1L << rows;
        rows++;
    }

    void addAll(long[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, values, count, length);
        count += length;
        for (int end = rows + length; rows < end; ) {
            int bits = Math.min(end - rows, Long.SIZE - (rows & 63));
            present[rows >>> 6] |= BitPacking.mask(bits) << rows;
            rows += bits;
        }
    }

    void addNulls(int nulls) {
        rows += nulls;
    }

    private void reserve(int more) {
        if (count + more > values.length) {
            values = Arrays.copyOf(values, Math.min(ROWS, Math.max(count + more, 4 * count + 8)));
        }
    }

    boolean isNull(int row) {
        return (present[row >>> 6] >>> row & 1) == 0;
    }

    /** Whether all rows are null, or all hold one value. */
    boolean isUniform() {
        return count == 0 || (count == rows && Arrays.equals(values, 0, count - 1, values, 1, count));
    }

    /** Starts a block with this batch's rows and nulls. */
    ByteSink beginBlock(Form form) {
        if (count == rows) {
            return Block.begin(form, 0, rows);
        }
        boolean marksNulls = hasStandIns() && !form.isText();
        ByteSink out = Block.begin(form, marksNulls ? Block.MARKS_NULLS : Block.MARKS_VALUES, rows);
        long[] marked = new long[(marksNulls ? rows - count : count) + 1];
        int found = 0;
        for (int row = 0; row < rows; row++) {
            marked[found] = row;
            found += isNull(row) == marksNulls ? 1 : 0;
        }
        RowSet.write(marked, found, rows, out);
        return out;
    }

    /** Where nulls are few, repeating a neighbour in their place costs little and spares a scan from moving values. */
    private boolean hasStandIns() {
        return count < rows && rows - count <= rows / 4;
    }

    int storedCount() {
        return hasStandIns() ? rows : count;
    }

    /** The {@link #storedCount} values to encode. */
    long[] stored() {
        if (!hasStandIns()) {
            return values;
        }
        long[] filled = new long[rows];
        for (int row = 0, seen = 0; row < rows; row++) {
            seen += isNull(row) ? 0 : 1;
            filled[row] = values[Math.max(seen - 1, 0)];
        }
        return filled;
    }
}
