package dev.silt.columns.internal.encoding;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.ByteSource;
import dev.silt.storage.internal.Bytes;

/**
 * Some of a block's rows: a varint count, and then the rows in order at 10 bits each, or a bit for every row if that is
 * no longer. An instance is a view of the stored bytes.
 */
final class RowSet {
    private static final int ROW_BITS = 10;

    private byte[] source = Bytes.EMPTY;
    private int at;
    private int size;
    private int rows;

    static int bytes(int size, int rows) {
        return BitPacking.bytes(1, Math.min(size * ROW_BITS, rows));
    }

    private static boolean isList(int size, int rows) {
        return size * ROW_BITS < rows;
    }

    static void write(long[] members, int size, int rows, ByteSink out) {
        out.putVarint(size);
        if (isList(size, rows)) {
            BitPacking.pack(members, size, 0, ROW_BITS, out);
            return;
        }
        byte[] bitmap = new byte[bytes(size, rows)];
        for (int i = 0; i < size; i++) {
            bitmap[(int) members[i] >>> 3] |= (byte) (1 << (members[i] & 7));
        }
        out.put(bitmap);
    }

    /** Views the set that comes next, and steps over it. */
    RowSet read(ByteSource in, int blockRows) {
        source = in.array();
        rows = blockRows;
        size = in.getCount();
        at = in.skip(bytes(size, rows));
        return this;
    }

    int size() {
        return size;
    }

    /** The row's place among the members; for any other row, the complement of the number of members before it. */
    int find(int row) {
        return isList(size, rows) ? findInList(row) : findInBitmap(row);
    }

    private int findInList(int row) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            int member = listed(middle);
            if (member == row) {
                return middle;
            } else if (member < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return ~low;
    }

    private int findInBitmap(int row) {
        int before = 0;
        for (int word = 0; word < row >>> 6; word++) {
            before += Long.bitCount(word(word));
        }
        long last = word(row >>> 6);
        before += Long.bitCount(last & ((1L << row) - 1));
        return (last >>> row & 1) != 0 ? before : ~before;
    }

    /** Puts the members, in order, at the start of an array. */
    void copyTo(int[] members) {
        if (isList(size, rows)) {
            for (int i = 0; i < size; i++) {
                members[i] = listed(i);
            }
            return;
        }
        for (int word = 0, found = 0; found < size; word++) {
            for (long bits = word(word); bits != 0 && found < size; bits &= bits - 1) {
                members[found++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
    }

    private int listed(int index) {
        return (int) BitPacking.get(source, at, ROW_BITS, index);
    }

    private long word(int index) {
        return Bytes.getLong(source, at + index * Long.BYTES);
    }
}
