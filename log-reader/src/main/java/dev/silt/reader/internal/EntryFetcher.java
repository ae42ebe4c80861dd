package dev.silt.reader.internal;

import dev.silt.stream.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads a key's entries as bytes. */
record EntryFetcher(StoredStream stream) implements StoredKey.Fetcher<Entry, byte[]> {
    @Override
    public List<Entry> entries(long[] offsets, String key, long firstVersion) {
        List<Entry> entries = new ArrayList<>(offsets.length);
        StreamCursor cursor = new StreamCursor(stream);
        for (long offset : offsets) {
            entries.add(cursor.read(offset).toEntry());
        }
        cursor.release();
        return entries;
    }

    @Override
    public void values(long[] offsets, Consumer<byte[]> consumer) {
        StreamCursor cursor = new StreamCursor(stream);
        for (long offset : offsets) {
            consumer.accept(cursor.readData(offset).copy());
        }
        cursor.release();
    }
}
