package dev.silt.formats.internal.csv;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Reads numbers with one decimal mark, in place, and holds the last one. */
final class NumberText {
    private static final int MAX_CHARS = 1000;
    private static final int MAX_EXPONENT_DIGITS = 3;
    private static final int GROUP_DIGITS = 3;

    /** So many digits always fit a long. */
    private static final int LONG_DIGITS = 18;

    /** A double gives back any number of up to 15 digits. */
    private static final long DOUBLE_LIMIT = 1_000_000_000_000_000L;

    /** Those that a double holds exactly, so that one division or product rounds correctly. */
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private static final List<String> NAN = List.of("NaN", "nan");
    private static final List<String> INFINITY = List.of("Infinity", "Inf", "inf");

    private final char mark;
    private final boolean takesCodes;

    private char[] chars = {};
    private int start;
    private int end;
    private boolean negative;
    private long unscaled;
    private int digits;
    private int scale;
    private boolean marked;
    private boolean whole;
    private char separator;

    /** NaN or infinity; otherwise 0. */
    private double special;

    /** Codes are such as 007 and +4722, which lose something as numbers. */
    NumberText(char mark, boolean takesCodes) {
        this.mark = mark;
        this.takesCodes = takesCodes;
    }

    /** The range is not empty. */
    boolean parse(char[] text, int from, int to) {
        char sign = text[from];
        negative = sign == '-' || sign == '\u2212';
        start = negative || sign == '+' ? from + 1 : from;
        end = to;
        if (chars != text) { // storing a reference costs more than comparing one
            chars = text;
        }
        unscaled = 0;
        digits = 0;
        scale = 0;
        separator = 0;
        special = 0;
        int at = digitsFrom(start);
        if (at < to && text[at] != mark && digits > 0 && digits <= GROUP_DIGITS && text[start] != '0') {
            at = groupsFrom(at);
        }
        boolean hasLeadingZero = digits > 1 && text[start] == '0';
        marked = at + 1 < to && text[at] == mark && Cells.isDigit(text[at + 1]);
        whole = at == to;
        if (marked) {
            int fraction = at + 1;
            at = digitsFrom(fraction);
            scale = at - fraction;
        }
        if (digits == 0) {
            return isSpecial();
        }
        boolean isCode = hasLeadingZero || (sign == '+' && whole);
        return (at == to || isExponent(at)) && (takesCodes || !isCode) && to - from <= MAX_CHARS;
    }

    private int digitsFrom(int first) {
        int at = first;
        long value = unscaled;
        for (; at < end && Cells.isDigit(chars[at]); at++) {
            value = value * 10 + (chars[at] - '0');
        }
        unscaled = value;
        digits += at - first;
        return at;
    }

    /** Stops at the separator of a group that is not of three digits. */
    private int groupsFrom(int first) {
        char c = chars[first];
        int at = first;
        if (c == ',' || c == '.' || c == '\'' || c == '\u2019' || Cells.isSpace(c)) {
            separator = c;
            while (at < end && chars[at] == c && digitsFrom(at + 1) == at + 1 + GROUP_DIGITS) {
                at += 1 + GROUP_DIGITS;
            }
        }
        return at;
    }

    private boolean isExponent(int first) {
        if ((chars[first] != 'e' && chars[first] != 'E') || first + 1 == end) {
            return false;
        }
        char sign = chars[first + 1];
        int from = sign == '-' || sign == '+' ? first + 2 : first + 1;
        int exponent = 0;
        for (int at = from; at < end; at++) {
            if (!Cells.isDigit(chars[at]) || at - from == MAX_EXPONENT_DIGITS) {
                return false;
            }
            exponent = exponent * 10 + (chars[at] - '0');
        }
        scale += sign == '-' ? exponent : -exponent;
        return from < end;
    }

    private boolean isSpecial() {
        whole = false;
        if (Cells.isOneOf(NAN, chars, start, end)) {
            special = Double.NaN;
        } else if (Cells.isOneOf(INFINITY, chars, start, end)) {
            special = negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return !isFinite();
    }

    boolean isFinite() {
        return special == 0;
    }

    /** Whether it has a decimal mark. */
    boolean isMarked() {
        return marked;
    }

    /** What stands between its thousands, or 0. */
    char separator() {
        return separator;
    }

    /** Whether it has neither a fraction nor an exponent. */
    boolean isWhole() {
        return whole;
    }

    boolean isLong() {
        return whole && (digits <= LONG_DIGITS || toDecimal().unscaledValue().bitLength() < Long.SIZE);
    }

    long toLong() {
        return negative ? -unscaled : unscaled;
    }

    /** Whether the nearest double prints as the same number. */
    boolean isDouble() {
        return isShort() || !isFinite() || printsAsWritten(Double.toString(toDouble()));
    }

    boolean isFloat() {
        return !isFinite() || printsAsWritten(Float.toString(toFloat()));
    }

    private boolean printsAsWritten(String printed) {
        return !printed.endsWith("Infinity") && new BigDecimal(printed).compareTo(toDecimal()) == 0;
    }

    private boolean isShort() {
        return digits <= LONG_DIGITS && unscaled < DOUBLE_LIMIT && Math.abs(scale) < POWERS_OF_TEN.length;
    }

    double toDouble() {
        if (!isFinite()) {
            return special;
        }
        if (!isShort()) {
            return Math.copySign(toDecimal().doubleValue(), negative ? -1 : 1);
        }
        double size = scale >= 0 ? unscaled / POWERS_OF_TEN[scale] : unscaled * POWERS_OF_TEN[-scale];
        return negative ? -size : size;
    }

    float toFloat() {
        return isFinite() ? Math.copySign(toDecimal().floatValue(), negative ? -1 : 1) : (float) special;
    }

    BigDecimal toDecimal() {
        if (digits <= LONG_DIGITS) {
            return BigDecimal.valueOf(toLong(), scale);
        }
        StringBuilder all = new StringBuilder(digits);
        for (int at = start; all.length() < digits; at++) {
            if (Cells.isDigit(chars[at])) {
                all.append(chars[at]);
            }
        }
        BigDecimal size = new BigDecimal(new BigInteger(all.toString()), scale);
        return negative ? size.negate() : size;
    }
}
