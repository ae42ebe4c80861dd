package dev.silt.columns.internal.encoding;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.Bytes;
import java.util.Arrays;

/** Unsigned integers of one width, end to end, least significant bit first. */
final class BitPacking {
    /** Reading loads whole longs, so an array must go on for so many bytes after the last value. */
    static final int SLACK_BYTES = Long.BYTES;

    /** Up to this width one load covers a value, whichever bit it starts at. */
    private static final int MAX_UNALIGNED_WIDTH = 57;

    private BitPacking() {}

    /** The least width that holds an unsigned value. */
    static int widthOf(long value) {
        int bits = bitLength(value);
        return bits > MAX_UNALIGNED_WIDTH ? Long.SIZE : bits;
    }

    static int bitLength(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    static int bytes(int count, int width) {
        return (count * width + 7) >>> 3;
    }

    static long mask(int width) {
        return width == Long.SIZE ? -1 : (1L << width) - 1;
    }

    /** Writes the low bits of each value's distance from the base. */
    static void pack(long[] values, int count, long base, int width, ByteSink out) {
        if (width == 0) {
            return;
        }
        int length = bytes(count, width);
        int at = out.claim(length + SLACK_BYTES);
        out.truncate(at + length);
        byte[] target = out.array();
        long mask = mask(width);
        long word = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            long value = (values[i] - base) & mask;
            word |= value << used;
            used += width;
            if (used >= Long.SIZE) {
                Bytes.putLong(target, at, word);
                at += Long.BYTES;
                used -= Long.SIZE;
                word = used == 0 ? 0 : value >>> (width - used);
            }
        }
        Bytes.putLong(target, at, word);
    }

    static long get(byte[] source, int at, int width, int index) {
        return bitsAt(source, at, index * width) & mask(width);
    }

    /** Takes as many values from each load as it is sure to cover. */
    static void unpack(byte[] source, int at, int width, long base, long[] out, int to, int count) {
        if (width == 0) {
            Arrays.fill(out, to, to + count, base);
            return;
        }
        int done = width > 28 ? 0 : count & -8;
        if (width <= 8) {
            unpackEights(source, at, width, base, out, to, done);
        } else if (width <= 16) {
            unpackFours(source, at, width, base, out, to, done);
        } else {
            unpackPairs(source, at, width, base, out, to, done);
        }
        long mask = mask(width);
        for (int i = done; i < count; i++) {
            out[to + i] = base + (bitsAt(source, at, i * width) & mask);
        }
    }

    private static void unpackEights(byte[] source, int at, int width, long base, long[] out, int to, int count) {
        long mask = mask(width);
        for (int i = to; i < to + count; i += 8, at += width) {
            long word = Bytes.getLong(source, at);
            putFour(word, width, mask, base, out, i);
            putFour(word >>> (4 * width), width, mask, base, out, i + 4);
        }
    }

    private static void unpackFours(byte[] source, int at, int width, long base, long[] out, int to, int count) {
        long mask = mask(width);
        for (int i = to; i < to + count; i += 8, at += width) {
            putFour(Bytes.getLong(source, at), width, mask, base, out, i);
            putFour(bitsAt(source, at, 4 * width), width, mask, base, out, i + 4);
        }
    }

    private static void unpackPairs(byte[] source, int at, int width, long base, long[] out, int to, int count) {
        long mask = mask(width);
        for (int i = to, bit = 0; i < to + count; i += 2, bit += 2 * width) {
            long word = bitsAt(source, at, bit);
            out[i] = base + (word & mask);
            out[i + 1] = base + (word >>> width & mask);
        }
    }

    private static void putFour(long word, int width, long mask, long base, long[] out, int to) {
        long second = word >>> width;
        long third = second >>> width;
        out[to] = base + (word & mask);
        out[to + 1] = base + (second & mask);
        out[to + 2] = base + (third & mask);
        out[to + 3] = base + (third >>> width & mask);
    }

    private static long bitsAt(byte[] source, int at, int bit) {
        return Bytes.getLong(source, at + (bit >>> 3)) >>> (bit & 7);
    }
}
