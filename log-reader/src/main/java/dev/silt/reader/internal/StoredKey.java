package dev.silt.reader.internal;

import dev.silt.index.internal.keys.IndexKey;
import dev.silt.index.internal.keys.KeyHistory;
import dev.silt.stream.Envelope;
import dev.silt.stream.MissingVersionException;
import dev.silt.stream.ReadableKey;
import dev.silt.stream.Versioned;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A key's entries: the index says where they are, and a {@link Fetcher} reads them. */
final class StoredKey<E extends Envelope, V> implements ReadableKey<E, V> {
    /** Reads the entries at some offsets, which ascend. */
    interface Fetcher<E, V> {
        List<E> entries(long[] offsets, String key, long firstVersion);

        void values(long[] offsets, Consumer<V> consumer);
    }

    private static final int OFFSETS_AT_ONCE = 4096;

    /** Few, since a stream's caller may want only the first, and entries may be large. */
    private static final int ENTRIES_AT_ONCE = 16;

    private final StoredStream stream;
    private final Fetcher<E, V> fetcher;
    private final String name;
    private final KeyIndex index;
    private final IndexKey key;

    StoredKey(StoredStream stream, Fetcher<E, V> fetcher, String name) {
        this.stream = stream;
        this.fetcher = fetcher;
        this.name = name;
        index = stream.keys();
        key = index.space().key(KeyNames.encode(name, "A key"));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long version() {
        return index.query(key, stream.endOffset(), true, KeyHistory::lastVersion);
    }

    @Override
    public long firstVersion() {
        return versionAt(0);
    }

    @Override
    public long versionAt(long offset) {
        return index.query(key, stream.endOffset(), false, history -> {
            long first = stream.segmentList().firstOffset();
            long version = history.firstVersionFrom(Math.max(offset, first));
            // Versions between those trimmed and those known were lost, which reading must not hide.
            return offset > first ? version : Math.min(version, index.trimmedVersion(key) + 1);
        });
    }

    @Override
    public Optional<E> last() {
        long version = version();
        return version == 0 ? Optional.empty() : read(version, 1).stream().findFirst();
    }

    @Override
    public List<E> read(long fromVersion, int max) {
        requireVersion(fromVersion);
        if (max < 0) {
            throw new IllegalArgumentException("Cannot read " + max + " entries");
        }
        return fetcher.entries(offsets(fromVersion, max, stream.endOffset()), name, fromVersion);
    }

    private static void requireVersion(long version) {
        if (version < 1) {
            throw new IllegalArgumentException("Cannot read from version " + version + ". Versions start at 1.");
        }
    }

    private long[] offsets(long fromVersion, int max, long endOffset) {
        return index.query(key, endOffset, false, history -> {
            long[] offsets = new long[Math.clamp(history.lastVersion() - fromVersion + 1, 0, max)];
            long firstOffset = stream.segmentList().firstOffset();
            for (int i = 0; i < offsets.length; i++) {
                offsets[i] = history.offsetOf(fromVersion + i);
                if (offsets[i] < firstOffset) {
                    throw new MissingVersionException(stream.name(), name, fromVersion + i);
                }
            }
            return offsets;
        });
    }

    @Override
    public Stream<E> entries(long fromVersion) {
        requireVersion(fromVersion);
        long end = version() + 1;
        return LongStream.iterate(fromVersion, from -> from < end, from -> from + ENTRIES_AT_ONCE)
                .boxed()
                .flatMap(from -> read(from, (int) Math.min(ENTRIES_AT_ONCE, end - from)).stream());
    }

    @Override
    public Stream<E> backward() {
        long first = firstVersion();
        return LongStream.iterate(version() + 1, end -> end > first, end -> end - ENTRIES_AT_ONCE)
                .boxed()
                .flatMap(end -> {
                    long from = Math.max(first, end - ENTRIES_AT_ONCE);
                    return read(from, (int) (end - from)).reversed().stream();
                });
    }

    @Override
    public <S> Versioned<S> foldFrom(Versioned<S> start, BiFunction<S, ? super V, S> step) {
        if (start.version() < 0 || (start.version() > 0 && start.version() > version())) {
            throw new IllegalArgumentException(
                    "Key '" + name + "' has no version " + start.version() + " to fold from");
        }
        var fold = new Consumer<V>() {
            S state = start.state();
            long version = start.version();

            @Override
            public void accept(V value) {
                state = step.apply(state, value);
                version++;
            }
        };
        long endOffset = stream.endOffset();
        long[] offsets;
        do {
            offsets = offsets(fold.version + 1, OFFSETS_AT_ONCE, endOffset);
            fetcher.values(offsets, fold);
        } while (offsets.length == OFFSETS_AT_ONCE);
        return new Versioned<>(fold.state, fold.version);
    }
}
