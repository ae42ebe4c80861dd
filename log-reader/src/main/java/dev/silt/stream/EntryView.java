package dev.silt.stream;

import java.nio.ByteBuffer;

/** An entry in a reader's own buffers. The view and its buffers are reused once the handler returns. */
public interface EntryView {
    long offset();

    /** The timestamp in microseconds since 1970. */
    long timestampMicros();

    /** A read-only buffer with the data between its position and its limit. */
    ByteBuffer data();

    /** As {@link #data}; empty if the entry has none. */
    ByteBuffer metadata();

    /** The key as UTF-8, as {@link #data}; empty if the entry has none. */
    ByteBuffer key();

    /** As {@link Envelope#version}. */
    long version();

    /** A copy to keep. */
    Entry toEntry();
}
