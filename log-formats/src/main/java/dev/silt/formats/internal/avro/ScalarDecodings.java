package dev.silt.formats.internal.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;
import static java.util.Objects.requireNonNull;

import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.DecoderFactory;

/** Reads the Avro types that hold one value. */
final class ScalarDecodings {
    private static final int UUID_BYTES = 16;

    private ScalarDecodings() {}

    static Decoding of(Schema schema, Consumer<String> note) {
        Decoding plain = plain(schema);
        Decoding decoding = schema.getLogicalType() == null ? restored(schema, plain) : logical(schema, plain);
        String logical = schema.getProp("logicalType");
        if (logical != null && (decoding.type() == plain.type() || decoding.type() == Scalar.STRING)) {
            note.accept("has the Avro type " + logical + ", which is kept as " + decoding.type());
        }
        return decoding;
    }

    private static Decoding plain(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> new Decoding(FieldType.optional(Scalar.STRING), _ -> null);
            case BOOLEAN -> new Decoding(Scalar.BOOLEAN, in -> in.decoder.readBoolean());
            case INT -> new Decoding(Scalar.INT, in -> in.decoder.readInt());
            case LONG -> new Decoding(Scalar.LONG, in -> in.decoder.readLong());
            case FLOAT -> new Decoding(Scalar.FLOAT, in -> in.decoder.readFloat());
            case DOUBLE -> new Decoding(Scalar.DOUBLE, in -> in.decoder.readDouble());
            case STRING -> new Decoding(Scalar.STRING, AvroInput::text);
            case BYTES -> new Decoding(Scalar.BYTES, AvroInput::bytes);
            case FIXED -> new Decoding(Scalar.BYTES, in -> in.fixed(schema.getFixedSize()));
            case ENUM -> {
                List<String> constants = AvroNames.constants(schema);
                yield new Decoding(new FieldType.EnumOf(constants), in -> in.oneOf(constants));
            }
            case RECORD, ARRAY, MAP, UNION -> throw new IllegalStateException(schema + " is no scalar");
        };
    }

    /** What an export wrote in another form. */
    private static Decoding restored(Schema schema, Decoding plain) {
        for (Scalar type : Scalar.values()) {
            if (type.toString().equals(schema.getProp(AvroNames.TYPE))) {
                return type == Scalar.CHAR && plain.type() == Scalar.INT
                        ? map(plain, type, ScalarDecodings::character)
                        : map(plain, type, value -> type.parse(value.toString()));
            }
        }
        return plain;
    }

    private static Decoding logical(Schema schema, Decoding plain) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return map(
                    plain, Scalar.DECIMAL, bytes -> new BigDecimal(new BigInteger((byte[]) bytes), decimal.getScale()));
        }
        return switch (schema.getLogicalType().getName()) {
            case "big-decimal" -> new Decoding(Scalar.DECIMAL, ScalarDecodings::bigDecimal);
            case "uuid" -> map(plain, Scalar.UUID, ScalarDecodings::uuid);
            case "date" -> new Decoding(Scalar.DATE, in -> LocalDate.ofEpochDay(in.decoder.readInt()));
            case "time-millis" -> timeOfDay(MILLIS);
            case "time-micros" -> timeOfDay(MICROS);
            case "timestamp-millis" -> instant(MILLIS);
            case "timestamp-micros" -> instant(MICROS);
            case "timestamp-nanos" -> instant(NANOS);
            case "local-timestamp-millis" -> local(MILLIS);
            case "local-timestamp-micros" -> local(MICROS);
            case "local-timestamp-nanos" -> local(NANOS);
            default -> plain;
        };
    }

    private static Decoding map(Decoding stored, Scalar type, UnaryOperator<Object> convert) {
        return new Decoding(
                type, in -> convert.apply(requireNonNull(stored.read().from(in))));
    }

    private static Decoding instant(ChronoUnit unit) {
        return new Decoding(Scalar.INSTANT, in -> Instant.EPOCH.plus(in.decoder.readLong(), unit));
    }

    private static Decoding local(ChronoUnit unit) {
        return map(instant(unit), Scalar.DATE_TIME, time -> LocalDateTime.ofInstant((Instant) time, ZoneOffset.UTC));
    }

    private static Decoding timeOfDay(ChronoUnit unit) {
        return new Decoding(
                Scalar.STRING,
                in -> LocalTime.ofNanoOfDay(
                                Duration.of(in.decoder.readLong(), unit).toNanos())
                        .toString());
    }

    private static Object character(Object code) {
        if ((int) code >>> Character.SIZE != 0) {
            throw new IllegalArgumentException(code + " is not a char");
        }
        return (char) (int) code;
    }

    private static BigDecimal bigDecimal(AvroInput in) throws IOException {
        AvroInput parts = new AvroInput(DecoderFactory.get().binaryDecoder(in.bytes(), null), UTF_8.newDecoder());
        return new BigDecimal(new BigInteger(parts.bytes()), parts.decoder.readInt());
    }

    private static UUID uuid(Object stored) {
        if (stored instanceof byte[] bytes && bytes.length == UUID_BYTES) {
            ByteBuffer halves = ByteBuffer.wrap(bytes);
            return new UUID(halves.getLong(), halves.getLong());
        }
        // The JDK's parser also takes shortened forms, which would not come back as they were.
        UUID id = (UUID) Scalar.UUID.parse(stored.toString());
        if (!id.toString().equalsIgnoreCase(stored.toString())) {
            throw new IllegalArgumentException("'" + stored + "' is not a UUID");
        }
        return id;
    }
}
