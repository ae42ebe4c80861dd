package dev.silt.reader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.silt.storage.internal.Utf8;
import dev.silt.stream.ReadableKey;

/** Any text can be a key, or the id of an append. */
public final class KeyNames {
    private KeyNames() {}

    public static byte[] encode(String name, String what) {
        byte[] bytes = requireNonNull(name, what).getBytes(UTF_8);
        if (bytes.length == 0 || bytes.length > ReadableKey.MAX_BYTES) {
            throw new IllegalArgumentException(
                    what + " must have 1 to " + ReadableKey.MAX_BYTES + " bytes as UTF-8, not " + bytes.length);
        } else if (!Utf8.isWellFormed(name)) {
            throw new IllegalArgumentException(what + " cannot have an unpaired surrogate");
        }
        return bytes;
    }
}
