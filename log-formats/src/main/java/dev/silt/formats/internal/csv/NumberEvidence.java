package dev.silt.formats.internal.csv;

import dev.silt.schema.Scalar;

/** What a column's cells are as numbers with one decimal mark. */
final class NumberEvidence {
    final char mark;
    private final NumberText number;
    private boolean fits = true;
    private boolean marked;
    private boolean grouped;

    private boolean whole = true;
    private boolean longs = true;
    private boolean doubles = true;
    private boolean finite = true;

    NumberEvidence(char mark, boolean takesCodes) {
        this.mark = mark;
        number = new NumberText(mark, takesCodes);
    }

    /** Returns whether this cell, and all before it, are such numbers. */
    boolean see(char[] chars, int from, int to) {
        if (!fits || !number.parse(chars, from, to)) {
            return false;
        }
        marked |= number.isMarked();
        grouped |= number.separator() != 0;

        whole &= number.isWhole();
        finite &= number.isFinite();
        longs = longs && number.isLong();
        doubles = doubles && number.isDouble();
        return true;
    }

    void ruleOut() {
        fits = false;
    }

    boolean fits() {
        return fits;
    }

    /** Whether no cell has a mark or a separator, so that the choice of a mark does not matter. */
    boolean isBare() {
        return fits && !marked && !grouped;
    }

    boolean isMarked() {
        return marked;
    }

    boolean isGrouped() {
        return grouped;
    }

    /** Whole numbers too big for a long are taken to be identifiers. */
    Scalar type() {
        if (whole) {
            return longs ? Scalar.LONG : Scalar.STRING;
        }
        if (doubles) {
            return Scalar.DOUBLE;
        }
        return finite ? Scalar.DECIMAL : Scalar.STRING;
    }
}
