package dev.silt.cli;

import dev.silt.stream.Entry;
import dev.silt.stream.EntryHandler;
import dev.silt.stream.EntryView;

/** Prints each entry of bytes as one JSON object. Bytes that are not UTF-8 go in Base64, under a name that says so. */
final class EntryPrinter implements EntryHandler {
    private final JsonLines lines;

    EntryPrinter(Output out) {
        lines = new JsonLines(out);
    }

    @Override
    public void onEntry(EntryView entry) {
        print(entry.toEntry());
    }

    void print(Entry entry) {
        lines.startEntry(entry);
        writeBytes("data", entry.data());
        if (entry.metadata().length > 0) {
            writeBytes("metadata", entry.metadata());
        }
        lines.end();
    }

    private void writeBytes(String name, byte[] bytes) {
        if (!lines.writeIfText(name, bytes)) {
            lines.json.writeBinaryProperty(name + "_base64", bytes);
        }
    }
}
