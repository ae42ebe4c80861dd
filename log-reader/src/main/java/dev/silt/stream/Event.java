package dev.silt.stream;

import dev.silt.stream.internal.Micros;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One entry of a typed stream. Events are equal if all that they hold is. */
public final class Event<T> {
    private final long offset;
    private final long timestampMicros;
    private final T value;
    private final byte[] metadata;

    public Event(long offset, long timestampMicros, T value, byte[] metadata) {
        this.offset = offset;
        this.timestampMicros = timestampMicros;
        this.value = value;
        this.metadata = metadata;
    }

    /** The entry's number in its stream, from 0. */
    public long offset() {
        return offset;
    }

    public Instant timestamp() {
        return Micros.toInstant(timestampMicros);
    }

    /** The timestamp in microseconds since 1970. */
    public long timestampMicros() {
        return timestampMicros;
    }

    public T value() {
        return value;
    }

    /** Empty if the entry has none. */
    public byte[] metadata() {
        return metadata;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Event<?> that
                && offset == that.offset
                && timestampMicros == that.timestampMicros
                && value.equals(that.value)
                && Arrays.equals(metadata, that.metadata);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(offset) * 31 + value.hashCode();
    }

    @Override
    public String toString() {
        return "Event[offset=" + offset + ", timestamp=" + timestamp() + ", " + value + "]";
    }
}
