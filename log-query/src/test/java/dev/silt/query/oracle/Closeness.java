package dev.silt.query.oracle;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.Objects;

/** How closely two doubles must agree. All other values must be equal, and of one kind. */
enum Closeness {
    EXACT,
    /** A group, a least or a greatest value may show either of 0.0 and -0.0, which are equal. */
    EITHER_ZERO,
    /** An average of exact numbers, which DuckDB rounds twice: it may be the next double. */
    DIVIDED,
    /** A sum or an average of doubles, which DuckDB rounds at each step. */
    SUMMED;

    boolean holds(Object expected, Object actual) {
        if (!(plain(expected) instanceof Double one && plain(actual) instanceof Double other)) {
            return Objects.equals(plain(expected), plain(actual));
        }
        double allowed = switch (this) {
            case EXACT -> -1;
            case EITHER_ZERO -> 0;
            case DIVIDED -> Math.ulp(one);
            case SUMMED -> 1e-11 * Math.max(100, Math.abs(one));
        };
        return one.equals(other) || (Double.isFinite(one) && Math.abs(one - other) <= allowed);
    }

    private static Object plain(Object value) {
        return switch (value) {
            case null -> null;
            case Integer number -> (Object) number.longValue();
            case BigInteger number -> (Object) number.longValueExact();
            case Float number -> (Object) number.doubleValue();
            case BigDecimal number -> number.stripTrailingZeros();
            case OffsetDateTime time -> time.toInstant();
            default -> value;
        };
    }
}
