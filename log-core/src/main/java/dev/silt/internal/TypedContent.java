package dev.silt.internal;

import dev.silt.reader.internal.Extras;
import dev.silt.storage.internal.ByteSink;
import dev.silt.stream.Entry;
import dev.silt.stream.TypedView;
import dev.silt.stream.internal.Micros;
import dev.silt.typed.internal.EventEncoder;

/** Events as the data of entries. */
public record TypedContent<T>(EventEncoder encoder, TypedView<T> reading) implements Content<T> {
    @Override
    public void add(T event, byte[] metadata, Frames frames) {
        ByteSink row = encoder.encode(event);
        frames.add(Micros.UNSET, Source.ARRAY, row.array(), 0, row.size(), Extras.of(metadata));
    }

    @Override
    public byte[] asWrittenNow(Entry stored) {
        return encoder.encode(reading.get(stored.offset()).orElseThrow().value())
                .toArray();
    }
}
