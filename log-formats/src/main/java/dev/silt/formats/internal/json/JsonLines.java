package dev.silt.formats.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.stream.Entry;
import dev.silt.stream.Envelope;
import dev.silt.stream.Event;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Prints entries as JSON objects, a line each. */
public final class JsonLines {
    private final Consumer<ByteBuffer> out;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private CharBuffer text = CharBuffer.allocate(0);
    private long lastMicros;
    private String lastTimestamp = Instant.EPOCH.toString();

    private final JsonGenerator json = JsonValues.generator(line);
    private final JsonValues values = new JsonValues(json);

    public JsonLines(Consumer<ByteBuffer> out) {
        this.out = out;
    }

    public void printFields(@Nullable FieldType type, Row row) {
        json.writeStartObject();
        values.writeFields(type, row);
        end();
    }

    public void print(@Nullable FieldType type, Event<Row> event) {
        startEntry(event);
        json.writeStringProperty("_type", event.value().type());
        values.writeFields(type, event.value());
        // Base64 goes under the same name, since a field could have any other.
        if (event.metadata().length > 0 && !writeIfText("_metadata", event.metadata())) {
            json.writeObjectPropertyStart("_metadata");
            json.writeBinaryProperty("base64", event.metadata());
            json.writeEndObject();
        }
        end();
    }

    public void print(Entry entry) {
        startEntry(entry);
        writeBytes("data", entry.data());
        if (entry.metadata().length > 0) {
            writeBytes("metadata", entry.metadata());
        }
        end();
    }

    private void writeBytes(String name, byte[] bytes) {
        if (!writeIfText(name, bytes)) {
            json.writeBinaryProperty(name + "_base64", bytes);
        }
    }

    /** Starts an object with what entries of both kinds have. */
    private void startEntry(Envelope entry) {
        json.writeStartObject();
        json.writeNumberProperty("_offset", entry.offset());
        json.writeStringProperty("_timestamp", timestamp(entry.timestampMicros()));
        entry.key().ifPresent(key -> {
            json.writeStringProperty("_key", key);
            json.writeNumberProperty("_version", entry.version());
        });
    }

    private void end() {
        json.writeEndObject();
        json.flush();
        out.accept(ByteBuffer.wrap(line.toByteArray()));
        line.reset();
    }

    /** Writes bytes as a string if they are UTF-8, and else nothing. Returns whether they are. */
    private boolean writeIfText(String name, byte[] bytes) {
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
