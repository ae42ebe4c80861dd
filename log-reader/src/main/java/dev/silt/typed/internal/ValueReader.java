package dev.silt.typed.internal;

import org.jspecify.annotations.Nullable;

/** Makes an object of the value at a chunk's place. */
interface ValueReader {
    @Nullable
    Object read(Chunk chunk);
}
