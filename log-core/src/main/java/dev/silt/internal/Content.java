package dev.silt.internal;

import dev.silt.reader.internal.Extras;
import dev.silt.stream.Entry;
import dev.silt.stream.internal.Micros;

/** How a stream's values become the data of entries. */
public interface Content<V> {
    Content<byte[]> BYTES = new Content<>() {
        @Override
        public void add(byte[] data, byte[] metadata, Frames frames) {
            frames.add(Micros.UNSET, Source.ARRAY, data, 0, data.length, Extras.of(metadata));
        }

        @Override
        public byte[] asWrittenNow(Entry stored) {
            return stored.data();
        }
    };

    void add(V value, byte[] metadata, Frames frames);

    /** The data that a stored entry would have if it were appended again, maybe under a newer schema. */
    byte[] asWrittenNow(Entry stored);
}
