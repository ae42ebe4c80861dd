package dev.silt.typed.internal;

import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import dev.silt.schema.internal.JavaTypes;
import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.Bytes;
import dev.silt.storage.internal.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes scalars as the parts that {@link Leaves} gives them. */
final class ScalarWriters {
    private ScalarWriters() {}

    static ValueWriter of(Scalar type, String path) {
        return switch (type) {
            case BOOLEAN -> (value, out) -> out.putSignedVarint(as(Boolean.class, value, type, path) ? 1 : 0);
            case CHAR -> (value, out) -> out.putSignedVarint(as(Character.class, value, type, path));
            case BYTE -> integers(Byte.SIZE, type, path);
            case SHORT -> integers(Short.SIZE, type, path);
            case INT -> integers(Integer.SIZE, type, path);
            case LONG -> integers(Long.SIZE, type, path);
            case FLOAT ->
                (value, out) -> out.putInt(Float.floatToRawIntBits(
                        value instanceof Float exact ? exact : (float) floating(value, type, path)));
            case DOUBLE ->
                (value, out) -> out.putLong(Double.doubleToRawLongBits(
                        value instanceof Double exact ? exact : floating(value, type, path)));
            case DECIMAL -> (value, out) -> putDecimal(decimal(value, type, path), out);
            case STRING, JSON -> (value, out) -> putText(as(String.class, value, type, path), path, out);
            case BYTES -> (value, out) -> out.putSized(as(byte[].class, value, type, path));
            case UUID ->
                (value, out) -> {
                    UUID id = as(UUID.class, value, type, path);
                    putPair(id.getMostSignificantBits(), id.getLeastSignificantBits(), out);
                };
            case INSTANT -> (value, out) -> putTime(as(Instant.class, value, type, path), out);
            case DATE ->
                (value, out) -> out.putSignedVarint(
                        as(LocalDate.class, value, type, path).toEpochDay());
            case DATE_TIME ->
                (value, out) ->
                        putTime(as(LocalDateTime.class, value, type, path).toInstant(ZoneOffset.UTC), out);
        };
    }

    private static ValueWriter integers(int bits, Scalar type, String path) {
        int spare = Long.SIZE - bits;
        return (value, out) -> {
            long number = value instanceof Number exact && JavaTypes.isInteger(exact)
                    ? exact.longValue()
                    : whole(value, type, path);
            if (number << spare >> spare != number) {
                throw outOfRange(value, type, path);
            }
            out.putSignedVarint(number);
        };
    }

    private static long whole(@Nullable Object value, Scalar type, String path) {
        try {
            return decimal(value, type, path).longValueExact();
        } catch (ArithmeticException e) {
            throw outOfRange(value, type, path);
        }
    }

    private static double floating(@Nullable Object value, Scalar type, String path) {
        Number number = as(Number.class, value, type, path);
        double nearest = type == Scalar.FLOAT ? number.floatValue() : number.doubleValue();
        boolean exact = (number instanceof Double || number instanceof Float)
                ? Double.compare(nearest, number.doubleValue()) == 0
                : Double.isFinite(nearest) && new BigDecimal(nearest).compareTo(decimal(value, type, path)) == 0;
        if (!exact) {
            throw outOfRange(value, type, path);
        }
        return nearest;
    }

    private static BigDecimal decimal(@Nullable Object value, Scalar type, String path) {
        return switch (value) {
            case BigInteger integer -> new BigDecimal(integer);
            case Number number when JavaTypes.isInteger(number) -> BigDecimal.valueOf(number.longValue());
            case null, default -> as(BigDecimal.class, value, type, path);
        };
    }

    private static void putDecimal(BigDecimal value, ByteSink out) {
        BigInteger digits = value.unscaledValue();
        boolean fits = digits.bitLength() < Long.SIZE;
        putPair(fits ? digits.longValue() : 0, value.scale(), out);
        out.putSized(fits ? Bytes.EMPTY : digits.toByteArray());
    }

    private static void putTime(Instant time, ByteSink out) {
        putPair(time.getEpochSecond(), time.getNano(), out);
    }

    private static void putPair(long first, long second, ByteSink out) {
        out.putSignedVarint(first);
        out.putSignedVarint(second);
    }

    static void putText(String text, String path, ByteSink out) {
        if (!Utf8.putSized(text, out)) {
            throw new IllegalArgumentException(
                    "Field '" + path + "' holds text with an unpaired surrogate, which UTF-8 cannot store");
        }
    }

    static <T> T as(Class<T> expected, @Nullable Object value, FieldType type, String path) {
        if (!expected.isInstance(value)) {
            throw wrongValue(value, type, path);
        }
        return expected.cast(value);
    }

    static IllegalArgumentException wrongValue(@Nullable Object value, FieldType type, String path) {
        return new IllegalArgumentException(
                value == null
                        ? "Field '" + path + "' is required, and cannot be null"
                        : "Field '" + path + "' has type " + type + ", and cannot hold a "
                                + value.getClass().getSimpleName());
    }

    static IllegalArgumentException outOfRange(@Nullable Object value, FieldType type, String path) {
        return new IllegalArgumentException("Field '" + path + "' has type " + type + ", and cannot hold " + value);
    }
}
