package dev.silt.formats.internal.json;

import dev.silt.schema.Scalar;
import dev.silt.storage.internal.Utf8;
import java.util.Base64;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Reads values as one scalar type, where that changes none. */
record ScalarReader(Scalar type, Origin origin) implements ValueReader {
    /** Where the type comes from. Each takes more spellings than the one before. */
    enum Origin {
        INFERRED,
        /** Also the strings that an export writes for the type, and times with an offset. */
        STREAM,
        /** Also numbers and booleans in quotes, and anything as text. */
        USER
    }

    static final ScalarReader JSON = new ScalarReader(Scalar.JSON, Origin.INFERRED);

    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    @Override
    public Object read(RowParser in) {
        Object value = tryRead(in.json);
        if (value == null) {
            throw new Misfit();
        }
        return value;
    }

    /** Null if the value does not fit. The parser moves only if an object or an array does fit. */
    @Nullable
    Object tryRead(JsonParser json) {
        JsonToken token = json.currentToken();
        if (type == Scalar.JSON
                || (type == Scalar.STRING && origin == Origin.USER && token != JsonToken.VALUE_STRING)) {
            return JsonText.copy(json);
        }
        return switch (token) {
            case VALUE_STRING -> fromString(json.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> ExactNumbers.read(type, json);
            case VALUE_TRUE, VALUE_FALSE -> type == Scalar.BOOLEAN ? json.getBooleanValue() : null;
            default -> null;
        };
    }

    private @Nullable Object fromString(String text) {
        if (type == Scalar.STRING) {
            return Utf8.isWellFormed(text) ? text : null;
        }
        Object time = IsoTimes.read(type, text);
        if (time != null || origin == Origin.INFERRED) {
            return time;
        }
        try {
            return switch (type) {
                case BYTES -> Base64.getDecoder().decode(text);
                case UUID ->
                    type.parse(text) instanceof UUID id && id.toString().equalsIgnoreCase(text) ? id : null;
                case CHAR, INSTANT, DATE, DATE_TIME -> type.parse(text);
                case FLOAT, DOUBLE -> NOT_FINITE.contains(text) ? type.parse(text) : unquoted(text);
                default -> unquoted(text);
            };
        } catch (IllegalArgumentException | JacksonException e) {
            return null;
        }
    }

    private @Nullable Object unquoted(String text) {
        if (origin != Origin.USER) {
            return null;
        }
        try (JsonParser inner = JsonText.FACTORY.createParser(ObjectReadContext.empty(), text)) {
            Object value = inner.nextToken() == null ? null : tryRead(inner);
            return inner.nextToken() == null ? value : null;
        }
    }
}
