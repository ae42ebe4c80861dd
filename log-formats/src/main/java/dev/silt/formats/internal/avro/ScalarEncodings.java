package dev.silt.formats.internal.avro;

import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Gives a scalar the most usual Avro type that holds all of its values exactly. Text holds any. */
final class ScalarEncodings {
    private static final Encoding.Write TEXT = (out, value) -> out.writeString(value.toString());
    private static final Encoding.Write INT = (out, value) -> out.writeInt(((Number) value).intValue());

    private ScalarEncodings() {}

    static Encoding of(Scalar type, Survey values, Consumer<String> note) {
        return switch (type) {
            case BOOLEAN -> plain(Schema.Type.BOOLEAN, (out, value) -> out.writeBoolean((boolean) value));
            case BYTE, SHORT -> marked(type, Schema.Type.INT, INT);
            case CHAR -> marked(type, Schema.Type.INT, (out, value) -> out.writeInt((char) value));
            case INT -> plain(Schema.Type.INT, INT);
            case LONG -> plain(Schema.Type.LONG, (out, value) -> out.writeLong((long) value));
            case FLOAT -> plain(Schema.Type.FLOAT, (out, value) -> out.writeFloat((float) value));
            case DOUBLE -> plain(Schema.Type.DOUBLE, (out, value) -> out.writeDouble((double) value));
            case STRING -> plain(Schema.Type.STRING, TEXT);
            case JSON -> marked(type, Schema.Type.STRING, TEXT);
            case BYTES -> plain(Schema.Type.BYTES, (out, value) -> out.writeBytes((byte[]) value));
            case UUID -> logical(LogicalTypes.uuid(), Schema.Type.STRING, TEXT);
            case DECIMAL ->
                values.hasOneScale
                        ? logical(
                                LogicalTypes.decimal(Math.max(1, values.precision), values.scale),
                                Schema.Type.BYTES,
                                (out, value) -> out.writeBytes(
                                        ((BigDecimal) value).unscaledValue().toByteArray()))
                        : text(type, note);
            case DATE ->
                values.fitsDays
                        ? logical(
                                LogicalTypes.date(),
                                Schema.Type.INT,
                                (out, value) -> out.writeInt((int) ((LocalDate) value).toEpochDay()))
                        : text(type, note);
            case INSTANT, DATE_TIME ->
                values.fitsMicros || values.fitsNanos
                        ? time(type == Scalar.DATE_TIME, values.fitsMicros)
                        : text(type, note);
        };
    }

    private static Encoding time(boolean isLocal, boolean inMicros) {
        LogicalType kind = inMicros
                ? (isLocal ? LogicalTypes.localTimestampMicros() : LogicalTypes.timestampMicros())
                : (isLocal ? LogicalTypes.localTimestampNanos() : LogicalTypes.timestampNanos());
        TimeUnit unit = inMicros ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
        long perSecond = unit.convert(1, TimeUnit.SECONDS);
        return logical(kind, Schema.Type.LONG, (out, value) -> {
            Instant time = isLocal ? ((LocalDateTime) value).toInstant(ZoneOffset.UTC) : (Instant) value;
            out.writeLong(time.getEpochSecond() * perSecond + unit.convert(time.getNano(), TimeUnit.NANOSECONDS));
        });
    }

    private static Encoding text(Scalar type, Consumer<String> note) {
        note.accept("is written as text, since no one Avro type holds each " + type + " in it exactly");
        return marked(type, Schema.Type.STRING, TEXT);
    }

    private static Encoding plain(Schema.Type stored, Encoding.Write write) {
        return new Encoding(Schema.create(stored), write);
    }

    private static Encoding logical(LogicalType kind, Schema.Type stored, Encoding.Write write) {
        return new Encoding(kind.addToSchema(Schema.create(stored)), write);
    }

    private static Encoding marked(Scalar type, Schema.Type stored, Encoding.Write write) {
        Encoding encoding = plain(stored, write);
        encoding.schema().addProp(AvroNames.TYPE, type.toString());
        return encoding;
    }
}
