package dev.silt.columns.internal.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** The distinct values of a column, by code. Thread-safe. */
public final class Dictionary {
    private final byte[] bytes;
    private final int[] starts;
    private final @Nullable String[] texts;

    /** The value with code {@code i} runs from {@code starts[i]} to {@code starts[i + 1]}. */
    public Dictionary(byte[] bytes, int[] starts) {
        this.bytes = bytes;
        this.starts = starts;
        texts = new String[starts.length - 1];
    }

    public int size() {
        return texts.length;
    }

    public byte[] array() {
        return bytes;
    }

    public int start(int code) {
        return starts[code];
    }

    public int end(int code) {
        return starts[code + 1];
    }

    /** Decoded once, so that rows share their strings. Threads may race: a string is safe to publish. */
    public String text(int code) {
        String text = texts[code];
        if (text == null) {
            text = new String(bytes, start(code), end(code) - start(code), UTF_8);
            texts[code] = text;
        }
        return text;
    }
}
