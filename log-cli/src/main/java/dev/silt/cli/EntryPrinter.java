package dev.silt.cli;

import dev.silt.stream.EntryHandler;
import dev.silt.stream.EntryView;
import java.nio.ByteBuffer;

/** Prints each entry of bytes as one JSON object. Bytes that are not UTF-8 go in Base64, under a name that says so. */
final class EntryPrinter implements EntryHandler {
    private final JsonLines lines;

    EntryPrinter(Output out) {
        lines = new JsonLines(out);
    }

    @Override
    public void onEntry(EntryView entry) {
        lines.startEntry(entry.offset(), entry.timestampMicros());
        writeBytes("data", entry.data());
        if (entry.metadata().hasRemaining()) {
            writeBytes("metadata", entry.metadata());
        }
        lines.end();
    }

    private void writeBytes(String name, ByteBuffer value) {
        // The decoder's fast path needs an array, which a read-only buffer does not give.
        byte[] bytes = new byte[value.remaining()];
        value.get(bytes);
        if (!lines.writeIfText(name, bytes)) {
            lines.json.writeBinaryProperty(name + "_base64", bytes);
        }
    }
}
