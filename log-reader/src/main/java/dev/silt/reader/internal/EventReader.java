package dev.silt.reader.internal;

import dev.silt.stream.Event;
import dev.silt.typed.internal.Chunk;
import dev.silt.typed.internal.EventDecoder;
import java.util.List;
import java.util.function.Consumer;

/** Reads entries as objects. */
final class EventReader<T> extends StreamPlace<Event<T>> {
    private final EventDecoder<T> decoder;
    private final StreamCursor cursor;
    private final Chunk chunk;
    private final Stride stride = new Stride();

    EventReader(StoredStream stream, EventDecoder<T> decoder, Chunk chunk, long offset) {
        super(stream, offset);
        this.decoder = decoder;
        this.chunk = chunk;
        cursor = new StreamCursor(stream);
    }

    @Override
    Event<T> entryAt(long at) {
        if (!chunk.holds(at)) {
            stride.plan(chunk, at);
            cursor.load(chunk, at, stride.from(), stride.to());
        }
        return eventAt((int) (at - chunk.firstOffset()));
    }

    private Event<T> eventAt(int entry) {
        return new Event<>(
                chunk.firstOffset() + entry,
                chunk.timestamps.get(entry),
                decoder.decode(chunk, entry),
                chunk.metadataAt(entry));
    }

    @Override
    void readInto(List<Event<T>> events, int max) {
        for (long end = offset + available(max); offset < end; offset++) {
            if (!chunk.holds(offset)) {
                cursor.load(chunk, offset, offset, end);
            }
            events.add(eventAt((int) (offset - chunk.firstOffset())));
        }
    }

    /** The last use of this reader. */
    long replay(Consumer<? super T> consumer) {
        chunk.fieldsOnly = true;
        for (long end = offset + available(Long.MAX_VALUE); offset < end; offset = chunk.endOffset()) {
            cursor.load(chunk, offset, offset, end);
            decoder.decodeAll(chunk, consumer);
        }
        return offset;
    }

    /** Leaves the segment's buffers for another reader. */
    void release() {
        cursor.release();
    }
}
