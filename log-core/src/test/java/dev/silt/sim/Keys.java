package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.stream.Entry;
import dev.silt.stream.ReadableStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The keys and ids of a simulated event store. They are long, so that a few appends fill the index's table. */
final class Keys {
    static final List<String> NAMES =
            Stream.of("p", "q", "r", "s").map(letter -> letter.repeat(200)).toList();

    private Keys() {}

    /** Gives most entries of a batch a key, and the version that follows those in the history. */
    static List<Entry> assign(List<Entry> batch, List<Entry> history, SplittableRandom random) {
        Map<String, Long> versions = lastVersions(history);
        List<Entry> keyed = new ArrayList<>();
        for (Entry entry : batch) {
            String key = random.nextInt(5) == 0 ? null : NAMES.get(random.nextInt(NAMES.size()));
            long version = key == null ? 0 : versions.merge(key, 1L, Long::sum);
            keyed.add(new Entry(entry.offset(), entry.timestampMicros(), entry.data(), entry.metadata(), key, version));
        }
        return keyed;
    }

    /** The offset makes the id, so the batch that replaces a dropped one has its id and other content. */
    static Optional<String> idOf(List<Entry> batch) {
        return batch.stream()
                .limit(1)
                .filter(first -> first.key().isPresent())
                .map(first -> "i".repeat(1000) + first.offset())
                .findFirst();
    }

    /** The version that each key of a batch had before it. */
    static Map<String, Long> expectedBy(List<Entry> batch) {
        Map<String, Long> versions = new TreeMap<>();
        batch.forEach(entry -> entry.key().ifPresent(key -> versions.putIfAbsent(key, entry.version() - 1)));
        return versions;
    }

    static Map<String, Long> lastVersions(Collection<Entry> history) {
        Map<String, Long> versions = new TreeMap<>();
        NAMES.forEach(key -> versions.put(key, 0L));
        history.forEach(entry -> entry.key().ifPresent(key -> versions.put(key, entry.version())));
        return versions;
    }

    static long version(ReadableStream stream, String key) {
        return (stream.schema().isPresent() ? stream.rows().key(key) : stream.key(key)).version();
    }

    /** The index must agree with the history, of which the stream has kept only the end. */
    static void check(ReadableStream stream, List<Entry> history, List<Entry> kept) {
        lastVersions(history).forEach((key, expected) -> {
            long found = version(stream, key);
            require(found == expected, "'%s' has key %.1s at version %s, not %s", stream.name(), key, found, expected);
            Stream<Entry> read = stream.schema().isPresent()
                    ? stream.rows().key(key).entries().map(Envelope::unwrap)
                    : stream.key(key).entries();
            Stream<Entry> own = kept.stream().filter(entry -> entry.key().equals(Optional.of(key)));
            require(read.toList().equals(own.toList()), "'%s' has other entries for key %.1s", stream.name(), key);
        });
    }
}
