package dev.silt.formats.internal.json;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Steps through the rows of a file: objects that follow each other, or lie in an array. */
final class RowParser implements AutoCloseable {
    /** Counting every field of every nested record, also an absent one. */
    private static final int MAX_ROW_VALUES = 4_000_000;

    final JsonParser json;
    private long chars;
    private long rowStart;
    private int rowLine = 1;
    private int rowValues;
    private boolean inArray;

    RowParser(Reader text) {
        json = JsonText.FACTORY.createParser(ObjectReadContext.empty(), new FilterReader(text) {
            @Override
            public int read(char[] target, int from, int length) throws IOException {
                if (chars - rowStart > JsonText.MAX_STRING_CHARS) {
                    throw new IllegalArgumentException(
                            "The row is over the limit of " + JsonText.MAX_STRING_CHARS + " characters");
                }
                int count = super.read(target, from, length);
                chars += Math.max(count, 0);
                return count;
            }
        });
    }

    /** Moves to the start of the next row, if there is one. */
    boolean nextRow() {
        rowStart = chars;
        rowValues = 0;
        JsonToken token = json.nextToken();
        while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
            inArray = !inArray;
            token = json.nextToken();
        }
        if (token == null) {
            return false;
        }
        rowLine = json.currentTokenLocation().getLineNr();
        if (token != JsonToken.START_OBJECT) {
            throw new IllegalArgumentException("A row must be an object, but this is " + excerpt());
        }
        return true;
    }

    /** Moves to the value of an object's next property, and returns its key; null at the object's end. */
    @Nullable
    String nextProperty() {
        String key = json.nextName();
        if (key != null) {
            json.nextToken();
        }
        return key;
    }

    void countValues(int count) {
        rowValues += count;
        if (rowValues > MAX_ROW_VALUES) {
            throw new IllegalArgumentException("The row is over the limit of " + MAX_ROW_VALUES + " nested values");
        }
    }

    /** The value in hand, for a message. */
    String excerpt() {
        return switch (json.currentToken()) {
            case START_ARRAY -> "an array";
            case START_OBJECT -> "an object";
            default -> "%.60s".formatted(JsonText.copy(json));
        };
    }

    int rowLine() {
        return rowLine;
    }

    long charsRead() {
        return chars;
    }

    @Override
    public void close() {
        json.close();
    }
}
