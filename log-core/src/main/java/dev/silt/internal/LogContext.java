package dev.silt.internal;

import dev.silt.reader.internal.KeyIndex;
import dev.silt.reader.internal.MappingCache;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the streams of one open log share.
 *
 * @param writers bounds the streams whose files are mapped for appending
 * @param keyedStreams share the memory for the keys of their newest entries
 */
public record LogContext(
        boolean durable,
        Duration syncInterval,
        boolean backgroundSealing,
        Scheduler scheduler,
        AppendBursts bursts,
        MappingCache segments,
        MappingCache writers,
        Set<KeyIndex> keyedStreams) {
    private static final int MAX_MAPPED_WRITERS = 2048;

    public LogContext(boolean durable, Duration syncInterval, boolean backgroundSealing, Scheduler scheduler) {
        this(
                durable,
                syncInterval,
                backgroundSealing,
                scheduler,
                new AppendBursts(),
                new MappingCache(),
                new MappingCache(MAX_MAPPED_WRITERS),
                ConcurrentHashMap.newKeySet());
    }
}
