package dev.silt.query.internal.data;

import dev.silt.columns.internal.encoding.ValueKind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** How values compare: NaN is the greatest number and equal to itself, the two zeros are equal, text goes by code point. */
public final class Ordering {
    private Ordering() {}

    /** A long that sorts as the double does. */
    public static long key(double value) {
        return ValueKind.keyOf(value + 0.0);
    }

    /** Of two values of one type. */
    @SuppressWarnings("unchecked")
    public static int compare(Object one, Object other) {
        return switch (one) {
            case Double number -> Long.compare(key(number), key((Double) other));
            case String text -> compareText(text, (String) other);
            default -> ((Comparable<Object>) one).compareTo(other);
        };
    }

    /** Equal, as an object, to that of any value that compares as equal. */
    public static @Nullable Object canonical(@Nullable Object value) {
        return value instanceof Double number
                ? (Object) key(number)
                : value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
    }

    private static int compareText(String one, String other) {
        int shared = Math.min(one.length(), other.length());
        for (int i = 0; i < shared; i++) {
            if (one.charAt(i) != other.charAt(i)) {
                return Integer.compare(one.codePointAt(i), other.codePointAt(i));
            }
        }
        return one.length() - other.length();
    }
}
