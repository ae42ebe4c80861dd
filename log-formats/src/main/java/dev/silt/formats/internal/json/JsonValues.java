package dev.silt.formats.internal.json;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Writes values, as a {@link Row} holds them, as JSON. Numbers are exact. Bytes (in Base64), times, NaN and the
 * infinities are strings. A JSON field is the JSON that it holds or, if that is not valid, a string.
 */
public final class JsonValues {
    private final JsonGenerator json;
    private long invalidTexts;
    private long nonFiniteNumbers;

    public JsonValues(JsonGenerator json) {
        this.json = json;
    }

    public static String toJson(FieldType type, @Nullable Object value) {
        return JsonText.of(json -> new JsonValues(json).write(type, value));
    }

    public static boolean isJson(String text) {
        return JsonText.compact(text).isPresent();
    }

    /** Writes the properties of an object that the caller starts and ends. */
    public void writeFields(List<Field> fields, IntFunction<@Nullable Object> values) {
        for (int i = 0; i < fields.size(); i++) {
            json.writeName(fields.get(i).name());
            write(fields.get(i).type(), values.apply(i));
        }
    }

    private void write(FieldType type, @Nullable Object value) {
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (type) {
            case Scalar scalar -> writeScalar(scalar, value);
            case FieldType.EnumOf _ -> json.writeString(value.toString());
            case FieldType.OptionalOf(FieldType present) -> write(present, value);
            case FieldType.ListOf(FieldType itemType) -> {
                json.writeStartArray();
                ((List<?>) value).forEach(item -> write(itemType, item));
                json.writeEndArray();
            }
            case FieldType.MapOf(FieldType itemType) -> {
                json.writeStartObject();
                ((Map<?, ?>) value).forEach((key, item) -> {
                    json.writeName(key.toString());
                    write(itemType, item);
                });
                json.writeEndObject();
            }
            case FieldType.RecordOf(List<Field> fields) -> {
                json.writeStartObject();
                writeFields(fields, ((Row) value)::get);
                json.writeEndObject();
            }
        }
    }

    private void writeScalar(Scalar type, Object value) {
        if (type == Scalar.DOUBLE || type == Scalar.FLOAT) {
            nonFiniteNumbers += Double.isFinite(((Number) value).doubleValue()) ? 0 : 1;
        }
        switch (type) {
            case BOOLEAN -> json.writeBoolean((Boolean) value);
            case BYTE, SHORT, INT, LONG -> json.writeNumber(((Number) value).longValue());
            case FLOAT -> json.writeNumber(((Number) value).floatValue());
            case DOUBLE -> json.writeNumber(((Number) value).doubleValue());
            case DECIMAL -> json.writeNumber((BigDecimal) value);
            case BYTES -> json.writeBinary((byte[]) value);
            case DATE_TIME -> json.writeString(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value));
            case CHAR, STRING, UUID, INSTANT, DATE -> json.writeString(value.toString());
            case JSON -> writeHeld((String) value);
        }
    }

    private void writeHeld(String text) {
        Optional<String> valid = JsonText.compact(text);
        if (valid.isPresent()) {
            json.writeRawValue(valid.get());
        } else {
            invalidTexts++;
            json.writeString(text);
        }
    }

    /** What has so far been written in another form. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (invalidTexts > 0) {
            notes.add(invalidTexts + " values of json fields are not valid JSON, and were written as strings.");
        }
        if (nonFiniteNumbers > 0) {
            notes.add(nonFiniteNumbers + " numbers are NaN or infinite, and were written as strings.");
        }
        return notes;
    }
}
