package dev.silt.query.internal.data;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Values by key, within a number of bytes. What was used longest ago goes first. Thread-safe. */
public final class Cache {
    private static final int ENTRY_BYTES = 256;

    private record Entry(Object value, long bytes) {}

    private final SequencedMap<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long capacity;
    private long bytes;

    public Cache(long capacity) {
        this.capacity = capacity;
    }

    public boolean isOn() {
        return capacity > 0;
    }

    public synchronized long bytes() {
        return bytes;
    }

    public synchronized @Nullable Object get(Object key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    /** The value must not change any more. One that would push most others out is not kept. */
    public synchronized void put(Object key, Object value, long valueBytes) {
        if (valueBytes > capacity / 4) {
            return;
        }
        Entry entry = new Entry(value, valueBytes + ENTRY_BYTES);
        Entry old = entries.put(key, entry);
        bytes += entry.bytes() - (old == null ? 0 : old.bytes());
        while (bytes > capacity) {
            bytes -= entries.pollFirstEntry().getValue().bytes();
        }
    }

    public synchronized void clear() {
        entries.clear();
        bytes = 0;
    }
}
