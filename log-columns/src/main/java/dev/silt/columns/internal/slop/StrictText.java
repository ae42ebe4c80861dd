package dev.silt.columns.internal.slop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.columns.internal.vector.BytesVector;
import dev.silt.storage.internal.Utf8;

/** UTF-8 that refuses what the JDK would quietly replace. */
public final class StrictText {
    private static final char REPLACEMENT = 0xFFFD;

    private StrictText() {}

    public static byte[] encode(String text) {
        if (!Utf8.isWellFormed(text)) {
            throw new IllegalArgumentException("the text has a lone surrogate");
        }
        return text.getBytes(UTF_8);
    }

    static String decode(BytesVector values, int index) {
        String text = values.text(index);
        if (text.indexOf(REPLACEMENT) >= 0 && !Utf8.isWellFormed(values.copy(index))) {
            throw new IllegalArgumentException("the bytes are not UTF-8");
        }
        return text;
    }
}
