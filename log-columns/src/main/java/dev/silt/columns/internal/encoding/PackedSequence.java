package dev.silt.columns.internal.encoding;

import dev.silt.storage.internal.ByteSink;
import java.util.Arrays;

/** Frame of reference: each value's distance from a base in so many bits. The few that do not fit are patched in. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PackedSequence(long[] values, int count, long base, int width, int patches, int bytes) implements Sequence {
    private static final int SAMPLE = 32;

    /** A patch costs time in a scan, so it is charged as if it took these many bits more. */
    private static final int PATCH_PENALTY_BITS = 12;

    private static final int PATCH_HEADER_BYTES = 6;

    static PackedSequence of(long[] values, int count, Range range) {
        int fullWidth = BitPacking.widthOf(range.span());
        PackedSequence best =
                new PackedSequence(values, count, range.min(), fullWidth, 0, bytes(count, range.min(), fullWidth));
        if (fullWidth == 0 || count < SAMPLE) {
            return best;
        }
        best = best.orPatched(range.min(), fullWidth);
        long base = baseAboveOutliers(values, count, range.min());
        return base == range.min() ? best : best.orPatched(base, fullWidth);
    }

    private static int bytes(int count, long base, int width) {
        return 1 + ByteSink.signedVarintBytes(base) + BitPacking.bytes(count, width);
    }

    /** The least value that is not far below the bulk. */
    private static long baseAboveOutliers(long[] values, int count, long min) {
        long[] sample = new long[SAMPLE];
        Arrays.setAll(sample, i -> values[i * count / SAMPLE]);
        Arrays.sort(sample);
        long low = sample[SAMPLE / 8];
        long reach = (sample[SAMPLE - 1 - SAMPLE / 8] - low) >>> 1;
        if (Long.compareUnsigned(low - min, reach) <= 0) {
            return min;
        }
        long base = low;
        for (int i = 0; i < count; i++) {
            base = Math.min(base, values[i] >= low - reach ? values[i] : low);
        }
        return base;
    }

    private PackedSequence orPatched(long newBase, int fullWidth) {
        // Four counters for each length, so that neighbours of one length do not wait for each other.
        int[] byLength = new int[4 * (Long.SIZE + 1)];
        for (int i = 0; i < count; i++) {
            byLength[4 * BitPacking.bitLength(values[i] - newBase) + (i & 3)]++;
        }
        PackedSequence best = this;
        int misfits = 0;
        for (int bits = Long.SIZE - 1; bits >= 0; bits--) {
            int at = 4 * (bits + 1);
            misfits += byLength[at] + byLength[at + 1] + byLength[at + 2] + byLength[at + 3];
            if (misfits > count / 3) {
                break;
            }
            int cost = bytes(count, newBase, bits)
                    + PATCH_HEADER_BYTES
                    + RowSet.bytes(misfits, count)
                    + BitPacking.bytes(misfits, Math.max(fullWidth - bits, 0) + PATCH_PENALTY_BITS);
            if (cost < best.bytes && bits == BitPacking.widthOf(BitPacking.mask(bits))) {
                best = new PackedSequence(values, count, newBase, bits, misfits, cost);
            }
        }
        return best;
    }

    @Override
    public Encoding encoding() {
        return Encoding.PACKED;
    }

    @Override
    public void write(ByteSink out) {
        out.putByte(patches == 0 ? width : width | PATCHED);
        out.putSignedVarint(base);
        BitPacking.pack(values, count, base, width, out);
        if (patches > 0) {
            writePatches(out);
        }
    }

    /** The rows that do not fit, and for each the bits above the width. */
    private void writePatches(ByteSink out) {
        long[] rows = new long[patches + 1];
        long[] highs = new long[patches + 1];
        for (int row = 0, found = 0; row < count; row++) {
            long high = (values[row] - base) >> width;
            rows[found] = row;
            highs[found] = high;
            found += high != 0 ? 1 : 0;
        }
        RowSet.write(rows, patches, count, out);
        Range range = Range.of(highs, patches);
        new PackedSequence(highs, patches, range.min(), BitPacking.widthOf(range.span()), 0, 0).write(out);
    }
}
