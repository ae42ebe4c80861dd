package dev.silt.internal;

import dev.silt.reader.internal.Extras;
import dev.silt.schema.Row;
import dev.silt.storage.internal.ByteSink;
import dev.silt.stream.internal.Micros;
import dev.silt.typed.internal.Chunk;
import dev.silt.typed.internal.EventDecoder;
import dev.silt.typed.internal.EventEncoder;

/**
 * Events as the data of entries.
 *
 * @param rows decodes under the encoder's schema
 */
public record TypedContent<T>(EventEncoder encoder, EventDecoder<Row> rows) implements Content<T> {
    @Override
    public void add(T event, byte[] metadata, Frames frames) {
        ByteSink row = encoder.encode(event);
        frames.add(Micros.UNSET, Source.ARRAY, row.array(), 0, row.size(), Extras.of(metadata));
    }

    /** The schema may have changed between the two, and a map may have another order. */
    @Override
    public boolean isSame(byte[] data, byte[] other) {
        Chunk both = rows.newChunk();
        both.shred(0, data, 0, data.length);
        both.shred(0, other, 0, other.length);
        both.finishShredding();
        return rows.decode(both, 0).equals(rows.decode(both, 1));
    }
}
