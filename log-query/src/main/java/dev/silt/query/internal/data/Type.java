package dev.silt.query.internal.data;

import dev.silt.stream.internal.Micros;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types within a query, and the form that each has in a {@link Vec}. */
public enum Type {
    /** That of a bare NULL. */
    NULL,
    BOOLEAN,
    INTEGER,
    DOUBLE,
    DECIMAL,
    TEXT,
    /** Days since 1970. */
    DATE,
    /** Microseconds since 1970, as if in UTC. */
    TIMESTAMP,
    INSTANT,
    /** Bytes, lists, maps and records, which can only be selected and counted. */
    OTHER;

    public static Type of(@Nullable Object value) {
        return switch (value) {
            case null -> NULL;
            case Boolean _ -> BOOLEAN;
            case Long _ -> INTEGER;
            case Double _ -> DOUBLE;
            case BigDecimal _ -> DECIMAL;
            case String _ -> TEXT;
            case LocalDate _ -> DATE;
            case LocalDateTime _ -> TIMESTAMP;
            case Instant _ -> INSTANT;
            default -> OTHER;
        };
    }

    public boolean isLong() {
        return this == NULL || this == BOOLEAN || this == INTEGER || isTemporal();
    }

    public boolean isNumber() {
        return this == INTEGER || this == DOUBLE || this == DECIMAL;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP || this == INSTANT;
    }

    public Object box(long value) {
        return switch (this) {
            case BOOLEAN -> value != 0;
            case DATE -> LocalDate.ofEpochDay(value);
            case TIMESTAMP -> LocalDateTime.ofInstant(Micros.toInstant(value), ZoneOffset.UTC);
            case INSTANT -> Micros.toInstant(value);
            default -> value;
        };
    }

    public static long unbox(Object value) {
        return switch (value) {
            case Boolean flag -> flag ? 1 : 0;
            case LocalDate date -> date.toEpochDay();
            case LocalDateTime time -> Micros.of(time.toInstant(ZoneOffset.UTC));
            case Instant time -> Micros.of(time);
            default -> ((Number) value).longValue();
        };
    }

    @Override
    public String toString() {
        return this == OTHER ? "bytes or a nested value" : name().toLowerCase(Locale.ROOT);
    }
}
