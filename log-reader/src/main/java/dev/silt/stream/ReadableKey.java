package dev.silt.stream;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The entries of one key in a stream, numbered by version from 1. It holds nothing open, and every call sees the key as
 * it is then. Thread-safe. A version that is needed and no longer kept is a {@link MissingVersionException}.
 *
 * @param <E> an entry
 * @param <V> what a fold takes of it: its bytes, or its value in a typed stream
 */
public interface ReadableKey<E extends Envelope, V> {
    /** The most bytes in a key or in the id of an append, as UTF-8. */
    int MAX_BYTES = 1024;

    String name();

    /** The version of the last entry, also if that was trimmed; 0 if the key never had one. */
    long version();

    /** The first version that is kept, which is 1 unless the stream was trimmed. */
    long firstVersion();

    /** The first version at or after an offset, or the one that is appended next. */
    long versionAt(long offset);

    Optional<E> last();

    /** Up to {@code max} entries from a version on. */
    List<E> read(long fromVersion, int max);

    /** The entries from a version up to the present last. */
    Stream<E> entries(long fromVersion);

    /** The entries that are kept. */
    default Stream<E> entries() {
        return entries(firstVersion());
    }

    /** The entries from the last back to the first that is kept. */
    Stream<E> backward();

    /** Applies each entry after a state's version to it. */
    <S> Versioned<S> foldFrom(Versioned<S> start, BiFunction<S, ? super V, S> step);

    /** Applies each entry, from version 1 on, to a state. */
    default <S> Versioned<S> fold(S initial, BiFunction<S, ? super V, S> step) {
        return foldFrom(new Versioned<>(initial, 0), step);
    }
}
