package dev.silt.stream;

import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place between two entries of a stream. It follows the stream across rolls and seals, and holds no file open.
 *
 * <p>It is for one thread at a time, but any thread may {@link #close} it. A call that throws leaves it before the
 * first entry that was not handed out.
 *
 * @param <E> what it makes of an entry
 */
public interface Cursor<E> extends Iterable<E>, AutoCloseable {
    /** The offset of the entry that {@link #next()} returns. */
    long offset();

    /**
     * Moves before an entry, or to the stream's end.
     *
     * @throws OffsetOutOfRangeException for any other offset
     */
    void seek(long offset);

    /** Moves to {@link ReadableStream#offsetAt}. */
    void seek(Instant time);

    /** The next entry, or null at the end. Entries appended later are returned by later calls. */
    @Nullable
    E next();

    /** Up to {@code max} next entries; none at the end. It stops before lost entries, and the next call throws. */
    List<E> next(int max);

    /** Steps back over an entry and returns it, or null at the start. */
    @Nullable
    E previous();

    /** The next entry, sleeping until there is one; null if the time runs out or the cursor is closed meanwhile. */
    @Nullable
    E poll(Duration timeout) throws InterruptedException;

    /** Sleeps as {@link #poll} does, but leaves the entry unread. Returns whether there is one. */
    boolean await(Duration timeout) throws InterruptedException;

    /** Advances this cursor until it meets the end. */
    @Override
    Iterator<E> iterator();

    /** Advances this cursor until it meets the end. */
    Stream<E> stream();

    @Override
    void close();
}
