package dev.silt.reader.internal;

import dev.silt.typed.internal.Chunk;

/** Says how many entries to load at once: one after a jump, and ever more while reading goes on in one direction. */
final class Stride {
    private static final int GROWTH = 8;

    private int length = 1;
    private long from;
    private long to;

    /** Plans a load around an offset that a chunk does not hold. */
    void plan(Chunk chunk, long offset) {
        boolean forward = offset == chunk.endOffset();
        boolean backward = offset == chunk.firstOffset() - 1;
        length = (forward || backward) && chunk.size() > 0
                ? Math.min(Chunk.MAX_ROWS, GROWTH * Math.min(length, chunk.size()))
                : 1;
        from = backward ? offset + 1 - length : offset;
        to = from + length;
    }

    long from() {
        return from;
    }

    long to() {
        return to;
    }
}
