package dev.silt.schema;

import static java.util.Objects.requireNonNull;

import dev.silt.storage.internal.Utf8;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** The types that hold one value. */
public enum Scalar implements FieldType {
    BOOLEAN(Boolean.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    CHAR(Character.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    DECIMAL(BigDecimal.class),
    STRING(String.class),
    /** Text that holds any JSON value. */
    JSON(String.class),
    BYTES(byte[].class),
    UUID(java.util.UUID.class),
    INSTANT(Instant.class),
    DATE(LocalDate.class),
    DATE_TIME(LocalDateTime.class);

    private final Class<?> javaType;

    Scalar(Class<?> javaType) {
        this.javaType = javaType;
    }

    /** The class of its values in a {@link Row}. */
    public Class<?> javaType() {
        return javaType;
    }

    public boolean isInteger() {
        return this == BYTE || this == SHORT || this == INT || this == LONG;
    }

    /** Whether another type holds each of this one's values exactly. */
    public boolean fitsIn(Scalar wider) {
        return this == wider
                || switch (wider) {
                    case SHORT, INT, LONG, DECIMAL -> isInteger() && compareTo(wider) < 0;
                    case FLOAT -> this == BYTE || this == SHORT;
                    case DOUBLE -> this == FLOAT || fitsIn(INT);
                    case STRING -> this == JSON;
                    default -> false;
                };
    }

    /** Reads a value as Java prints it; bytes are in hex. Anything else is an {@link IllegalArgumentException}. */
    public Object parse(String text) {
        try {
            return switch (this) {
                case BOOLEAN ->
                    requireNonNull(Map.of("true", true, "false", false).get(text));
                case BYTE -> Byte.valueOf(text);
                case SHORT -> Short.valueOf(text);
                case CHAR -> requireNonNull(text.length() == 1 ? text.charAt(0) : null);
                case INT -> Integer.valueOf(text);
                case LONG -> Long.valueOf(text);
                case FLOAT -> Float.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case STRING, JSON -> text;
                case BYTES -> HexFormat.of().parseHex(text);
                case UUID -> java.util.UUID.fromString(text);
                case INSTANT -> Instant.parse(text);
                case DATE -> LocalDate.parse(text);
                case DATE_TIME -> LocalDateTime.parse(text);
            };
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("'" + text + "' is not a value of type " + this, e);
        }
    }

    boolean parses(String text) {
        try {
            parse(text);
            return Utf8.isWellFormed(text);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
