package dev.silt.internal;

import dev.silt.reader.internal.KeyNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What makes an append more than its frames: its entries' keys, the versions that it expects, and its id. */
public final class Conditions {
    public static final long ANY_VERSION = -1;

    /** By entry, as far as the last that has one. */
    private final List<@Nullable String> keys = new ArrayList<>();

    private final Map<String, Long> expected = new LinkedHashMap<>();
    private @Nullable String id;

    /** Gives a key to the entry that {@code adding} adds to some frames, unless either fails. */
    public void add(String key, Frames frames, Runnable adding) {
        KeyNames.encode(key, "A key");
        adding.run();
        while (keys.size() < frames.count() - 1) {
            keys.add(null);
        }
        keys.add(key);
    }

    public void expect(String key, long version) {
        KeyNames.encode(key, "A key");
        Long before = version == ANY_VERSION ? null : expected.putIfAbsent(key, version);
        if (before != null && before != version) {
            throw new IllegalArgumentException("The batch already expects version " + before + " of key '" + key
                    + "'. An expectation is of the key as it is before the whole batch.");
        }
    }

    public void setId(String newId) {
        KeyNames.encode(newId, "An id");
        id = newId;
    }

    public boolean isEmpty() {
        return keys.isEmpty() && expected.isEmpty() && id == null;
    }

    public void clear() {
        keys.clear();
        expected.clear();
        id = null;
    }

    @Nullable
    String keyOf(int entry) {
        return entry < keys.size() ? keys.get(entry) : null;
    }

    Map<String, Long> expected() {
        return expected;
    }

    @Nullable
    String id() {
        return id;
    }
}
