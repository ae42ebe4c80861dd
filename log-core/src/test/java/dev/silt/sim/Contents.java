package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.EventLog;
import dev.silt.LogBridge;
import dev.silt.LogOptions;
import dev.silt.schema.Row;
import dev.silt.sim.disk.Interceptor;
import dev.silt.stream.Entry;
import dev.silt.stream.LostEntriesException;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.TypedView;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** All that can be read from a stream. Offsets that are marked as lost have no entry. */
record Contents(
        long firstOffset,
        long endOffset,
        SortedMap<Long, Entry> entries,
        Map<String, Long> versions,
        Map<String, Long> checkpoints) {
    static final Contents EMPTY = new Contents(0, 0, new TreeMap<>(), Map.of(), Map.of());

    /** Recovers a log, and reads its streams. */
    static Map<String, Contents> of(Machine machine) {
        LogOptions options = LogOptions.defaults().withBackgroundSealing(false);
        Map<String, Contents> streams = new TreeMap<>();
        try (EventLog log =
                LogBridge.open(machine.path(), options, machine.storage(Interceptor.NONE), new ManualScheduler())) {
            log.streamNames()
                    .forEach(name ->
                            streams.put(name, of(log.stream(name), machine.run().usesStore())));
        }
        return streams;
    }

    private static Contents of(ReadableStream stream, boolean hasKeys) {
        TypedView<Row> rows = stream.schema().isPresent() ? stream.rows() : null;
        LongFunction<Optional<Entry>> get =
                rows == null ? stream::get : at -> rows.get(at).map(Envelope::unwrap);
        SortedMap<Long, Entry> entries = new TreeMap<>();
        for (long offset = stream.firstOffset(); offset < stream.endOffset(); ) {
            try {
                entries.put(offset, get.apply(offset).orElseThrow());
                offset++;
            } catch (LostEntriesException e) {
                offset = e.endOffset();
            }
        }
        Map<String, Long> versions = hasKeys ? versions(stream, entries.values()) : Map.of();
        return new Contents(stream.firstOffset(), stream.endOffset(), entries, versions, CheckpointModel.read(stream));
    }

    /** Whatever was lost, no key may come to a version that can still be read. */
    private static Map<String, Long> versions(ReadableStream stream, Collection<Entry> entries) {
        Map<String, Long> versions = Keys.lastVersions(entries);
        versions.replaceAll((key, readable) -> {
            long version = Keys.version(stream, key);
            require(version >= readable, "Key %.1s is at version %s, but has an entry at %s", key, version, readable);
            return version;
        });
        return versions;
    }

    SortedMap<Long, Entry> between(long from, long to) {
        return entries.subMap(from, Math.max(from, to));
    }

    @Override
    public String toString() {
        return entries.size() + " entries in offsets " + firstOffset + " to " + endOffset + ", versions "
                + versions.values() + ", consumers " + checkpoints;
    }
}
