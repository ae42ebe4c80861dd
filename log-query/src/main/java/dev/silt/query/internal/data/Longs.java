package dev.silt.query.internal.data;

/** Loops over longs. */
public final class Longs {
    private Longs() {}

    /** A number of bits that holds the magnitude of each value. */
    public static int bits(long[] values, int size) {
        long all = 0;
        for (int i = 0; i < size; i++) {
            all |= values[i] ^ (values[i] >> 63);
        }
        return Long.SIZE - Long.numberOfLeadingZeros(all);
    }

    /** In halves, since the compiler leaves one plain sum as a chain of additions that wait for each other. */
    public static long sum(long[] values, int size) {
        int half = size / 2;
        long sum = size % 2 == 0 ? 0 : values[size - 1];
        for (int i = 0; i < half; i++) {
            sum += values[i] + values[half + i];
        }
        return sum;
    }

    /** Leaves out the values whose mask has all bits set. */
    public static long sumExcept(long[] values, long[] masks, int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += values[i] & ~masks[i];
        }
        return sum;
    }

    public static long min(long[] values, int size) {
        long min = Long.MAX_VALUE;
        for (int i = 0; i < size; i++) {
            min = Math.min(min, values[i]);
        }
        return min;
    }

    public static long max(long[] values, int size) {
        long max = Long.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            max = Math.max(max, values[i]);
        }
        return max;
    }

    /** The {@link Ordering#key} of each double, in the given array. */
    public static long[] keys(double[] values, int size, long[] keys) {
        for (int i = 0; i < size; i++) {
            keys[i] = Ordering.key(values[i]);
        }
        return keys;
    }
}
