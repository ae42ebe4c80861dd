package dev.silt.stream;

import dev.silt.schema.Schema;
import java.time.Instant;
import java.util.function.Consumer;

/** A typed stream's entries as objects, whichever version of its schema they were written with. */
public interface TypedView<T> extends Sequence<Event<T>> {
    /** The schema that entries are read with. */
    Schema schema();

    /** The same stream, for all that has nothing to do with its types. */
    ReadableStream raw();

    /**
     * Passes the values from an offset up to the present end to a consumer, which is the fastest way to read them.
     * Returns the offset after the last.
     */
    long replay(long offset, Consumer<? super T> consumer);

    /** As {@link ReadableStream#key}. */
    ReadableKey<Event<T>, T> key(String name);

    /** As {@link ReadableStream#columns}. */
    default ColumnScan columns(long offset, String... fields) {
        return raw().columns(offset, fields);
    }

    @Override
    default String name() {
        return raw().name();
    }

    @Override
    default long firstOffset() {
        return raw().firstOffset();
    }

    @Override
    default long endOffset() {
        return raw().endOffset();
    }

    @Override
    default long offsetAt(Instant time) {
        return raw().offsetAt(time);
    }
}
