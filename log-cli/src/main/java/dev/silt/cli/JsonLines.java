package dev.silt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.stream.Envelope;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Prints JSON objects, a line each. */
final class JsonLines {
    private final Output out;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private CharBuffer text = CharBuffer.allocate(0);
    private long lastMicros;
    private String lastTimestamp = Instant.EPOCH.toString();

    /** For the properties between a start and {@link #end}. */
    final JsonGenerator json =
            JsonFactory.builder().rootValueSeparator("").build().createGenerator(ObjectWriteContext.empty(), line);

    JsonLines(Output out) {
        this.out = out;
    }

    void start() {
        json.writeStartObject();
    }

    /** Starts an object with what entries of both kinds have. */
    void startEntry(Envelope entry) {
        start();
        json.writeNumberProperty("_offset", entry.offset());
        json.writeStringProperty("_timestamp", timestamp(entry.timestampMicros()));
        entry.key().ifPresent(key -> {
            json.writeStringProperty("_key", key);
            json.writeNumberProperty("_version", entry.version());
        });
    }

    void end() {
        json.writeEndObject();
        json.flush();
        out.printLine(ByteBuffer.wrap(line.toByteArray()));
        line.reset();
    }

    /** Writes bytes as a string if they are UTF-8, and else nothing. Returns whether they are. */
    boolean writeIfText(String name, byte[] bytes) {
        if (text.capacity() < bytes.length) {
            text = CharBuffer.allocate(bytes.length);
        }
        if (decoder.reset().decode(ByteBuffer.wrap(bytes), text.clear(), true).isError()) {
            return false;
        }
        json.writeName(name);
        json.writeString(text.array(), text.arrayOffset(), text.position());
        return true;
    }

    /** Formatting is slow, and the entries of a batch share one time. */
    private String timestamp(long micros) {
        if (micros != lastMicros) {
            lastMicros = micros;
            lastTimestamp = Instant.EPOCH.plus(micros, ChronoUnit.MICROS).toString();
        }
        return lastTimestamp;
    }
}
