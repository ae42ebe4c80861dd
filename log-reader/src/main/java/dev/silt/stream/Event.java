package dev.silt.stream;

import org.jspecify.annotations.Nullable;

/** One entry of a typed stream. Events are equal if all that they hold is. */
public final class Event<T> extends Envelope {
    private final T value;

    public Event(long offset, long timestampMicros, T value, byte[] metadata) {
        this(offset, timestampMicros, value, metadata, null, 0);
    }

    public Event(long offset, long timestampMicros, T value, byte[] metadata, @Nullable String key, long version) {
        super(offset, timestampMicros, metadata, key, version);
        this.value = value;
    }

    public T value() {
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Event<?> that && sameEnvelope(that) && value.equals(that.value);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(offset()) * 31 + value.hashCode();
    }

    @Override
    public String toString() {
        return describe(value);
    }
}
