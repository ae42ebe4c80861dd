package dev.silt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.stream.ReadableKey;

/** A key as the command line gave it, checked before a log is opened or created. */
record KeyName(String text) {
    private static final char REPLACEMENT = '\ufffd';

    static KeyName parse(String text) {
        // Java puts this for each byte that it cannot decode, which would make different keys one.
        if (text.indexOf(REPLACEMENT) >= 0) {
            throw Arguments.expected("text in this locale. Try LC_ALL=C.UTF-8", text);
        }
        if (text.isEmpty() || text.getBytes(UTF_8).length > ReadableKey.MAX_BYTES) {
            throw Arguments.expected("a key of 1 to " + ReadableKey.MAX_BYTES + " bytes", text);
        }
        return new KeyName(text);
    }
}
