package dev.silt.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an export leaves in the footer's metadata, so that an import restores a type that Parquet lacks. The key is {@code
 * silt:} and a column's path, and the value a kind and its arguments. Both are URL-encoded words with commas between.
 */
final class Hints {
    static final String EMPTY_RECORD = "empty";
    static final String CHAR_CODE = "code";
    private static final String TEXT = "text";
    private static final String ENUM = "enum";
    private static final String SCALE = "scale";

    private Hints() {}

    static String key(Place place) {
        return "silt:" + join(place.path().stream());
    }

    static String text(Scalar type) {
        return join(Stream.of(TEXT, type.name()));
    }

    static String enumOf(List<String> constants) {
        return join(Stream.concat(Stream.of(ENUM), constants.stream()));
    }

    /** Each number had this scale, or the least one above it that holds its digits. */
    static String leastScale(int scale) {
        return join(Stream.of(SCALE, Integer.toString(scale)));
    }

    private static String join(Stream<String> words) {
        return words.map(word -> URLEncoder.encode(word, UTF_8)).collect(Collectors.joining(","));
    }

    /** Other programs copy metadata while they change columns, so a hint that does not suit its column is ignored. */
    static Decoder apply(@Nullable String hint, Decoder stored) {
        if (hint == null) {
            return stored;
        }
        List<String> words = Stream.of(hint.split(",", -1))
                .map(word -> URLDecoder.decode(word, UTF_8))
                .toList();
        List<String> arguments = words.subList(1, words.size());
        FieldType type = stored.type();
        return switch (words.getFirst()) {
            case String kind
            when kind.equals(ENUM) && type == Scalar.STRING ->
                new Decoder(new FieldType.EnumOf(arguments), stored.converter());
            case String kind
            when kind.equals(TEXT) && type == Scalar.STRING && arguments.size() == 1 -> {
                Scalar original = Scalar.valueOf(arguments.getFirst());
                yield stored.map(original, text -> original.parse((String) text));
            }
            case String kind
            when kind.equals(SCALE) && type == Scalar.DECIMAL && arguments.size() == 1 -> {
                int least = Integer.parseInt(arguments.getFirst());
                yield stored.map(type, number -> unpadded((BigDecimal) number, least));
            }
            case String kind
            when kind.equals(CHAR_CODE) && type == Scalar.INT ->
                stored.map(Scalar.CHAR, code -> character((Long) code));
            case String kind
            when kind.equals(EMPTY_RECORD) && type == Scalar.BOOLEAN -> stored.map(FieldType.recordOf(), _ -> Row.of());
            default -> stored;
        };
    }

    private static BigDecimal unpadded(BigDecimal number, int leastScale) {
        int needed =
                number.signum() == 0 ? leastScale : number.stripTrailingZeros().scale();
        return number.setScale(Math.min(number.scale(), Math.max(leastScale, needed)));
    }

    private static char character(long code) {
        if (code != (char) code) {
            throw new IllegalArgumentException(code + " is not the code of a char");
        }
        return (char) code;
    }
}
