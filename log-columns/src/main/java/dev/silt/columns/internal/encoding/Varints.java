package dev.silt.columns.internal.encoding;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.ByteSource;

/** Signed varints, with the sign in the lowest bit so that small negative numbers stay short. */
final class Varints {
    private Varints() {}

    static void putSigned(ByteSink out, long value) {
        out.putVarint(zigzag(value));
    }

    static long getSigned(ByteSource in) {
        long folded = in.getVarint();
        return folded >>> 1 ^ -(folded & 1);
    }

    static int signedBytes(long value) {
        return (BitPacking.bitLength(zigzag(value) | 1) + 6) / 7;
    }

    private static long zigzag(long value) {
        return value << 1 ^ value >> 63;
    }
}
