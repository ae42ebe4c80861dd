package dev.silt.formats.internal.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.jsonType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.uuidType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.silt.formats.internal.json.JsonValues;
import dev.silt.schema.Scalar;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Parquet's forms for each of Silt's scalars. */
final class Surveys {
    private static final int UUID_BYTES = 16;

    private Surveys() {}

    static Survey of(Scalar type) {
        return switch (type) {
            case BOOLEAN -> always(Form.plain(PrimitiveTypeName.BOOLEAN));
            case BYTE -> always(Form.of(INT32, intType(Byte.SIZE), value -> ((Byte) value).intValue()));
            case SHORT -> always(Form.of(INT32, intType(Short.SIZE), value -> ((Short) value).intValue()));
            case INT -> always(Form.plain(INT32));
            case LONG -> always(Form.plain(INT64));
            case FLOAT -> always(Form.plain(PrimitiveTypeName.FLOAT));
            case DOUBLE -> always(Form.plain(PrimitiveTypeName.DOUBLE));
            case STRING -> always(Form.TEXT);
            case JSON -> json();
            case BYTES -> always(Form.of(BINARY, null, value -> Binary.fromConstantByteArray((byte[]) value)));
            case UUID -> always(Form.fixed(UUID_BYTES, uuidType(), value -> bytes((UUID) value)));
            case CHAR -> characters();
            case DECIMAL -> new DecimalSurvey();
            case DATE -> dates();
            case INSTANT, DATE_TIME -> times(type);
        };
    }

    static Survey enumOf(List<String> constants) {
        return always(Form.TEXT.withHint(Hints.enumOf(constants)));
    }

    static Survey emptyRecord() {
        return always(Form.of(PrimitiveTypeName.BOOLEAN, null, _ -> true)
                .withHint(Hints.EMPTY_RECORD)
                .withNote("is a record without fields, and is written as true."));
    }

    private static Survey always(Form form) {
        return new Survey.Settled(form);
    }

    private static Survey json() {
        return new Survey.Preferring(
                Form.of(BINARY, jsonType(), Form.TEXT.encode()),
                value -> JsonValues.isJson((String) value),
                always(Form.textOf(Scalar.JSON, "holds text that is not valid JSON")));
    }

    private static Survey characters() {
        Form codes = Form.of(INT32, intType(Character.SIZE, false), value -> (int) (Character) value)
                .withHint(Hints.CHAR_CODE)
                .withNote("holds half of a surrogate pair, which is no text, and is written as UTF-16 codes.");
        return new Survey.Preferring(
                Form.textOf(Scalar.CHAR, "holds chars"),
                value -> !Character.isSurrogate((Character) value),
                always(codes));
    }

    private static Survey dates() {
        return new Survey.Preferring(
                Form.of(INT32, dateType(), value -> (int) ((LocalDate) value).toEpochDay()),
                value -> Math.abs(((LocalDate) value).toEpochDay()) < Integer.MAX_VALUE,
                always(Form.textOf(Scalar.DATE, "has dates too far away for Parquet")));
    }

    private static Survey times(Scalar type) {
        Survey nanos = new Survey.Preferring(
                timestamp(type, Ticks.NANOS)
                        .withNote("is written in nanoseconds, which some readers cut to microseconds."),
                value -> Ticks.NANOS.holds(instant(value)),
                always(Form.textOf(type, "has times too far away for Parquet at their precision")));
        return new Survey.Preferring(timestamp(type, Ticks.MICROS), value -> Ticks.MICROS.holds(instant(value)), nanos);
    }

    private static Form timestamp(Scalar type, Ticks ticks) {
        return Form.of(
                INT64, timestampType(type == Scalar.INSTANT, ticks.unit()), value -> ticks.count(instant(value)));
    }

    private static Instant instant(Object time) {
        return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
    }

    private static byte[] bytes(UUID id) {
        return ByteBuffer.allocate(UUID_BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }
}
