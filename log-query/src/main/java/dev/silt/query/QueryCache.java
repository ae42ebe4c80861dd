package dev.silt.query;

import dev.silt.query.internal.data.Cache;

/**
 * What queries have worked out from sealed segments: partial aggregates and computed columns, by their formula. It is in
 * memory and bounded, and never changes an answer. Thread-safe.
 */
public final class QueryCache {
    private static final QueryCache NONE = new QueryCache(0);
    private static final QueryCache SHARED =
            new QueryCache(Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8));

    final Cache cache;

    public QueryCache(long maxBytes) {
        cache = new Cache(maxBytes);
    }

    /** The default: up to an eighth of the heap, and at most 256 MiB. */
    public static QueryCache shared() {
        return SHARED;
    }

    public static QueryCache none() {
        return NONE;
    }

    /** About the heap that it takes now. */
    public long bytes() {
        return cache.bytes();
    }

    public void clear() {
        cache.clear();
    }
}
