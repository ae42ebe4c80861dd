package dev.silt.reader.internal;

import dev.silt.storage.internal.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A movable range of a byte array. */
public final class Slice {
    private byte[] array = Bytes.EMPTY;
    private @Nullable ByteBuffer buffer;
    private int start;
    private int end;

    void set(byte[] newArray, int newStart, int newEnd) {
        // Storing a reference costs a garbage collector's barrier, and the array seldom changes.
        if (array != newArray) {
            array = newArray;
            buffer = null;
        }
        start = newStart;
        end = newEnd;
    }

    void clear() {
        end = start;
    }

    public byte[] array() {
        return array;
    }

    public int start() {
        return start;
    }

    public int length() {
        return end - start;
    }

    public boolean sameBytes(Slice other) {
        return Arrays.equals(array, start, end, other.array, other.start, other.end);
    }

    public byte[] copy() {
        return start == end ? Bytes.EMPTY : Arrays.copyOfRange(array, start, end);
    }

    ByteBuffer asBuffer() {
        if (buffer == null) {
            buffer = ByteBuffer.wrap(array).asReadOnlyBuffer();
        }
        return buffer.limit(end).position(start);
    }
}
