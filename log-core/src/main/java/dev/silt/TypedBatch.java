package dev.silt;

import dev.silt.internal.Frames;
import dev.silt.internal.Source;
import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.Bytes;
import dev.silt.stream.internal.Micros;
import dev.silt.typed.internal.EventEncoder;
import java.time.Instant;

/** A {@link Batch} for one {@link TypedStream}. An event that is refused leaves it as it was. */
public final class TypedBatch<T> {
    private final EventEncoder encoder;
    private final Batch batch = new Batch();
    private final ByteSink row = new ByteSink();

    TypedBatch(EventEncoder encoder) {
        this.encoder = encoder;
    }

    public TypedBatch<T> add(T event) {
        return add(event, Bytes.EMPTY);
    }

    public TypedBatch<T> add(T event, byte[] metadata) {
        row.clear();
        encoder.encode(event, row);
        batch.frames().add(Micros.UNSET, Source.ARRAY, row.array(), 0, row.size(), metadata);
        return this;
    }

    /** Gives the event that was added last a timestamp. The others get the time of the append. */
    public TypedBatch<T> at(Instant timestamp) {
        batch.at(timestamp);
        return this;
    }

    /** The number of events. */
    public int size() {
        return batch.size();
    }

    /** What counts against {@link Batch#MAX_BYTES}. */
    public int bytes() {
        return batch.bytes();
    }

    public void clear() {
        batch.clear();
    }

    Frames framesFor(EventEncoder streamEncoder) {
        if (streamEncoder != encoder) {
            throw new IllegalArgumentException("The batch was made by another TypedStream");
        }
        return batch.frames();
    }
}
