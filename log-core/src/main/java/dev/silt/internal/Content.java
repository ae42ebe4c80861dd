package dev.silt.internal;

import dev.silt.reader.internal.Extras;
import dev.silt.stream.internal.Micros;
import java.util.Arrays;

/** How a stream's values become the data of entries. */
public interface Content<V> {
    Content<byte[]> BYTES = new Content<>() {
        @Override
        public void add(byte[] data, byte[] metadata, Frames frames) {
            frames.add(Micros.UNSET, Source.ARRAY, data, 0, data.length, Extras.of(metadata));
        }

        @Override
        public boolean isSame(byte[] data, byte[] other) {
            return Arrays.equals(data, other);
        }
    };

    void add(V value, byte[] metadata, Frames frames);

    /** Whether the data of two entries stand for the same value. */
    boolean isSame(byte[] data, byte[] other);
}
