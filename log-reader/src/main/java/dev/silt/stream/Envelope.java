package dev.silt.stream;

import dev.silt.stream.internal.Micros;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every entry has beside its content. */
public abstract sealed class Envelope permits Entry, Event {
    private final long offset;
    private final long timestampMicros;
    private final byte[] metadata;
    private final @Nullable String key;
    private final long version;

    Envelope(long offset, long timestampMicros, byte[] metadata, @Nullable String key, long version) {
        this.offset = offset;
        this.timestampMicros = timestampMicros;
        this.metadata = metadata;
        this.key = key;
        this.version = version;
    }

    /** The entry's number in its stream, from 0. */
    public final long offset() {
        return offset;
    }

    public final Instant timestamp() {
        return Micros.toInstant(timestampMicros);
    }

    /** The timestamp in microseconds since 1970. */
    public final long timestampMicros() {
        return timestampMicros;
    }

    /** Empty if the entry has none. */
    public final byte[] metadata() {
        return metadata;
    }

    public final Optional<String> key() {
        return Optional.ofNullable(key);
    }

    /** The entry's number among those of its key, from 1. Without a key it is 0. */
    public final long version() {
        return version;
    }

    final boolean sameEnvelope(Envelope other) {
        return offset == other.offset
                && timestampMicros == other.timestampMicros
                && Arrays.equals(metadata, other.metadata)
                && Objects.equals(key, other.key)
                && version == other.version;
    }

    final String describe(Object content) {
        return getClass().getSimpleName() + "[offset=" + offset + ", timestamp=" + timestamp()
                + (key == null ? "" : ", key=" + key + ", version=" + version) + ", " + content + "]";
    }
}
