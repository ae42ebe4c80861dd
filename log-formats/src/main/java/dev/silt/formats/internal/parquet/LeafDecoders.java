package dev.silt.formats.internal.parquet;

import static dev.silt.formats.internal.parquet.ValueConverter.binaries;
import static dev.silt.formats.internal.parquet.ValueConverter.integers;
import static dev.silt.formats.internal.parquet.ValueConverter.plain;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Silt's type for each of Parquet's primitive types. */
final class LeafDecoders {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final FieldType INTERVAL = FieldType.recordOf(
            Field.of("months", Scalar.LONG), Field.of("days", Scalar.LONG), Field.of("millis", Scalar.LONG));

    private LeafDecoders() {}

    static Decoder of(PrimitiveType type, String column, List<String> notes) {
        return switch (type.getLogicalTypeAnnotation()) {
            case StringLogicalTypeAnnotation _, EnumLogicalTypeAnnotation _ ->
                binaries(Scalar.STRING, bytes -> text(bytes.getBytesUnsafe(), column));
            case JsonLogicalTypeAnnotation _ -> binaries(Scalar.JSON, bytes -> text(bytes.getBytesUnsafe(), column));
            case IntLogicalTypeAnnotation integer -> integer(integer);
            case DecimalLogicalTypeAnnotation decimal -> decimal(type.getPrimitiveTypeName(), decimal.getScale());
            case DateLogicalTypeAnnotation _ ->
                integers(Scalar.DATE, (target, day) -> target.set(LocalDate.ofEpochDay(day)));
            case TimestampLogicalTypeAnnotation time -> timestamp(Ticks.of(time.getUnit()), time.isAdjustedToUTC());
            case TimeLogicalTypeAnnotation time -> {
                notes.add("Column '" + column + "' holds times of day, which are kept as text.");
                yield timeOfDay(Ticks.of(time.getUnit()), time.isAdjustedToUTC() ? "Z" : "");
            }
            case UUIDLogicalTypeAnnotation _ -> binaries(Scalar.UUID, LeafDecoders::uuid);
            case Float16LogicalTypeAnnotation _ ->
                binaries(
                        Scalar.FLOAT,
                        bytes -> Float.float16ToFloat(littleEndian(bytes).getShort()));
            case IntervalLogicalTypeAnnotation _ -> binaries(INTERVAL, LeafDecoders::interval);
            case null, default -> physical(type.getPrimitiveTypeName(), column, notes);
        };
    }

    private static Decoder physical(PrimitiveTypeName type, String column, List<String> notes) {
        return switch (type) {
            case BOOLEAN -> plain(Scalar.BOOLEAN);
            case INT32 -> plain(Scalar.INT);
            case INT64 -> plain(Scalar.LONG);
            case FLOAT -> plain(Scalar.FLOAT);
            case DOUBLE -> plain(Scalar.DOUBLE);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> binaries(Scalar.BYTES, Binary::getBytes);
            case INT96 -> {
                notes.add("Column '" + column + "' holds INT96 times, which name no zone, and are kept without one.");
                yield binaries(Scalar.DATE_TIME, LeafDecoders::int96);
            }
        };
    }

    private static Decoder integer(IntLogicalTypeAnnotation type) {
        boolean signed = type.isSigned();
        return switch (type.getBitWidth()) {
            case Byte.SIZE -> plain(signed ? Scalar.BYTE : Scalar.SHORT);
            case Short.SIZE -> plain(signed ? Scalar.SHORT : Scalar.INT);
            case Integer.SIZE ->
                signed
                        ? plain(Scalar.INT)
                        : integers(Scalar.LONG, (target, bits) -> target.setLong(Integer.toUnsignedLong((int) bits)));
            default ->
                signed
                        ? plain(Scalar.LONG)
                        : integers(
                                Scalar.DECIMAL,
                                (target, bits) -> target.set(new BigDecimal(Long.toUnsignedString(bits))));
        };
    }

    private static Decoder decimal(PrimitiveTypeName type, int scale) {
        return type == INT32 || type == INT64
                ? integers(Scalar.DECIMAL, (target, digits) -> target.set(BigDecimal.valueOf(digits, scale)))
                : binaries(Scalar.DECIMAL, bytes -> new BigDecimal(new BigInteger(bytes.getBytes()), scale));
    }

    private static Decoder timestamp(Ticks ticks, boolean isInstant) {
        return integers(
                isInstant ? Scalar.INSTANT : Scalar.DATE_TIME,
                (target, count) -> target.setTime(ticks.seconds(count), ticks.nanos(count), isInstant));
    }

    /** The end of the day, which some databases allow, is no {@link LocalTime}. */
    private static Decoder timeOfDay(Ticks ticks, String zone) {
        return integers(Scalar.STRING, (target, count) -> {
            Duration time = Duration.ofSeconds(ticks.seconds(count), ticks.nanos(count));
            String text = time.equals(Duration.ofDays(1))
                    ? "24:00:00"
                    : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(time.toNanos()));
            target.set(text + zone);
        });
    }

    static String text(byte[] bytes, String column) {
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), bytes)) {
            throw new IllegalArgumentException("Column '" + column + "' holds text that is not UTF-8");
        }
        return text;
    }

    private static UUID uuid(Binary value) {
        ByteBuffer bytes = ByteBuffer.wrap(value.getBytesUnsafe());
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    private static LocalDateTime int96(Binary value) {
        ByteBuffer bytes = littleEndian(value);
        long nanos = bytes.getLong();
        return LocalDate.ofEpochDay(bytes.getInt() - JULIAN_DAY_OF_1970)
                .atStartOfDay()
                .plusNanos(nanos);
    }

    private static Row interval(Binary value) {
        ByteBuffer bytes = littleEndian(value);
        LongSupplier next = () -> Integer.toUnsignedLong(bytes.getInt());
        return Row.of("months", next.getAsLong(), "days", next.getAsLong(), "millis", next.getAsLong());
    }

    private static ByteBuffer littleEndian(Binary value) {
        return ByteBuffer.wrap(value.getBytesUnsafe()).order(ByteOrder.LITTLE_ENDIAN);
    }
}
