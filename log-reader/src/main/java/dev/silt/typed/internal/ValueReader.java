package dev.silt.typed.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes an object of the value at a chunk's place. */
interface ValueReader {
    @Nullable
    Object read(Chunk chunk);

    /** Reads the value of each of a chunk's entries. */
    default void readAll(Chunk chunk, Consumer<Object> consumer) {
        for (int entry = 0; entry < chunk.size(); entry++) {
            chunk.row = entry;
            consumer.accept(requireNonNull(read(chunk)));
        }
    }
}
