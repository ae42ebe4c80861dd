package dev.silt.formats.internal.json;

import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.NumberInput;

/** Reads a parser's number as a type, if writing that out again gives the same number. */
final class ExactNumbers {
    /** A double keeps any number of this many digits. */
    private static final int SAFE_DIGITS = 15;

    private static final long MAX_SAFE_INTEGER = 1L << 53;

    /** Beyond it, a few characters would stand for a number that takes long to print in full. */
    private static final int MAX_SCALE = 1000;

    private ExactNumbers() {}

    static @Nullable Object read(Scalar type, JsonParser json) {
        return switch (type) {
            case LONG -> asInteger(json, Long.SIZE);
            case INT -> asInteger(json, Integer.SIZE);
            case SHORT -> asInteger(json, Short.SIZE);
            case BYTE -> asInteger(json, Byte.SIZE);
            case DOUBLE -> asDouble(json);
            case FLOAT -> asFloat(json.getString());
            case DECIMAL -> asDecimal(json.getString());
            default -> null;
        };
    }

    private static @Nullable Long asInteger(JsonParser json, int bits) {
        if (!isLong(json)) {
            return null;
        }
        long value = json.getLongValue();
        return value << (Long.SIZE - bits) >> (Long.SIZE - bits) == value ? value : null;
    }

    /** Not -0, which only a floating type holds. */
    private static boolean isLong(JsonParser json) {
        return json.currentToken() == JsonToken.VALUE_NUMBER_INT
                && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                && (json.getLongValue() != 0 || json.getStringLength() == 1);
    }

    private static @Nullable Double asDouble(JsonParser json) {
        if (isLong(json)) {
            long value = json.getLongValue();
            return value >= -MAX_SAFE_INTEGER && value <= MAX_SAFE_INTEGER ? (double) value : null;
        }
        String text = json.getString();
        double value = NumberInput.parseDouble(text, true);
        if (text.length() <= SAFE_DIGITS && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
            return value;
        }
        return json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT && isSame(text, Double.toString(value))
                ? value
                : null;
    }

    private static @Nullable Float asFloat(String text) {
        float value = Float.parseFloat(text);
        return isSame(text, Float.toString(value)) ? value : null;
    }

    private static boolean isSame(String text, String printed) {
        try {
            return text.equals(printed) || new BigDecimal(text).compareTo(new BigDecimal(printed)) == 0;
        } catch (NumberFormatException infiniteOrExponentTooLarge) {
            return false;
        }
    }

    private static @Nullable BigDecimal asDecimal(String text) {
        try {
            BigDecimal value = new BigDecimal(text);
            boolean isNegativeZero = value.signum() == 0 && text.startsWith("-");
            return isNegativeZero || Math.abs((long) value.scale()) > MAX_SCALE ? null : value;
        } catch (NumberFormatException exponentTooLarge) {
            return null;
        }
    }
}
