package dev.silt.typed.internal;

import dev.silt.storage.internal.ByteSink;
import org.jspecify.annotations.Nullable;

/** Adds one value to a row, or throws an {@link IllegalArgumentException} that names the field. */
interface ValueWriter {
    void write(@Nullable Object value, ByteSink out);
}
