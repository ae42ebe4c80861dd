package dev.silt.storage.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Text to bytes without loss. The JDK's own conversion turns an unpaired surrogate into a question mark. */
public final class Utf8 {
    private Utf8() {}

    public static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    public static boolean isWellFormed(byte[] bytes) {
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    /** Writes a varint length and the bytes. Returns false if the text is not well formed. */
    public static boolean putSized(String text, ByteSink out) {
        out.putString(text);
        return isWellFormed(text);
    }
}
