package dev.silt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.stream.ReadableKey;

/** A key as the command line gave it, checked before a log is opened or created. */
record KeyName(String text) {
    static KeyName parse(String text) {
        Arguments.decoded(text);
        if (text.isEmpty() || text.getBytes(UTF_8).length > ReadableKey.MAX_BYTES) {
            throw Arguments.expected("a key of 1 to " + ReadableKey.MAX_BYTES + " bytes", text);
        }
        return new KeyName(text);
    }
}
