package dev.silt.columns.internal.encoding;

/** What a column holds. A number travels as a long: the integer, or a float's or a double's raw bits, sign-extended. */
public enum ValueKind {
    INTEGER("s64"),
    FLOAT("fp32"),
    DOUBLE("fp64"),
    BYTES("s8[]");

    final String label;

    ValueKind(String label) {
        this.label = label;
    }

    /**
     * A long that sorts as the number does, with -0.0 below 0.0 and every NaN greatest. The block index holds ranges of
     * these. A float has the key of the same double.
     */
    public long orderKey(long value) {
        return switch (this) {
            case INTEGER, BYTES -> value;
            case FLOAT -> keyOf(Float.intBitsToFloat((int) value));
            case DOUBLE -> keyOf(Double.longBitsToDouble(value));
        };
    }

    /** The float or double that has this {@link #orderKey}. */
    public static double doubleOfKey(long key) {
        return Double.longBitsToDouble(flipNegative(key));
    }

    boolean isFloatingPoint() {
        return this == FLOAT || this == DOUBLE;
    }

    public static long keyOf(double value) {
        return flipNegative(Double.doubleToLongBits(value));
    }

    private static long flipNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }
}
