package dev.silt.reader.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;

/** Bounds what a log keeps mapped, by releasing what was opened longest ago. Thread-safe. */
public final class MappingCache {
    private static final int DEFAULT_CAPACITY = 512;

    /** A quarter of what Linux allows a process by default. Only wide segments reach it. */
    private static final int MAX_MAPPINGS = 16_384;

    /** Something that holds mappings, and can make them again when it is next used. */
    public interface Holder {
        void release();
    }

    private final SequencedMap<Holder, Integer> open = new LinkedHashMap<>();
    private final int capacity;
    private int mappings;

    public MappingCache() {
        this(DEFAULT_CAPACITY);
    }

    public MappingCache(int capacity) {
        this.capacity = capacity;
    }

    public void add(Holder holder) {
        add(holder, 1);
    }

    /** May release other holders, so the caller must hold no lock that a holder takes. */
    public void add(Holder holder, int mostMappings) {
        List<Holder> evicted = new ArrayList<>();
        synchronized (this) {
            remove(holder);
            while (!open.isEmpty() && (open.size() >= capacity || mappings + mostMappings > MAX_MAPPINGS)) {
                evicted.add(open.firstEntry().getKey());
                remove(evicted.getLast());
            }
            open.put(holder, mostMappings);
            mappings += mostMappings;
        }
        for (Holder old : evicted) {
            old.release();
        }
    }

    public synchronized void remove(Holder holder) {
        mappings -= Objects.requireNonNullElse(open.remove(holder), 0);
    }
}
