package dev.silt.formats.internal.json;

import dev.silt.storage.internal.Utf8;
import java.io.StringWriter;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;

/** JSON as text on one line, with its numbers as they were spelled and its keys as they came, repeated or not. */
final class JsonText {
    static final int MAX_DEPTH = 500;
    static final int MAX_STRING_CHARS = 8_000_000;
    static final int MAX_NAME_CHARS = 50_000;
    static final int MAX_NUMBER_CHARS = 1000;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .rootValueSeparator("")
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_STRING_CHARS)
                    .maxNameLength(MAX_NAME_CHARS)
                    .maxNumberLength(MAX_NUMBER_CHARS)
                    .build())
            // What was read at the greatest depth may be written inside records and lists.
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(2 * MAX_DEPTH)
                    .build())
            .build();

    private JsonText() {}

    /** The value that starts at the parser's token. The parser is left at its last token. */
    static String copy(JsonParser from) {
        return of(to -> {
            int depth = 0;
            do {
                JsonToken token = depth == 0 ? from.currentToken() : from.nextToken();
                if (token.isNumeric()) {
                    to.writeNumber(from.getString());
                } else {
                    to.copyCurrentEvent(from);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (depth > 0);
        });
    }

    /** Empty unless the text is exactly one JSON value. */
    static Optional<String> compact(String text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            return parser.nextToken() == null
                    ? Optional.empty()
                    : Optional.of(copy(parser)).filter(_ -> parser.nextToken() == null);
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    static String of(Consumer<JsonGenerator> writing) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            writing.accept(json);
        }
        return escapeLoneSurrogates(text.toString());
    }

    /** UTF-8 cannot hold them. They occur only within strings, where an escape means the same. */
    private static String escapeLoneSurrogates(String json) {
        return Utf8.isWellFormed(json)
                ? json
                : json.codePoints()
                        .mapToObj(point -> Character.getType(point) == Character.SURROGATE
                                ? "\\u%04X".formatted(point)
                                : Character.toString(point))
                        .collect(Collectors.joining());
    }
}
