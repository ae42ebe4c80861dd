package dev.silt.index.internal.keys;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key's bytes with their hash. Keys sort by hash first, and are equal only if their bytes are. */
public final class IndexKey implements Comparable<IndexKey> {
    final byte[] bytes;
    final long hash;

    IndexKey(byte[] bytes, long hash) {
        this.bytes = bytes;
        this.hash = hash;
    }

    @Override
    public int compareTo(IndexKey other) {
        return hash != other.hash ? Long.compareUnsigned(hash, other.hash) : Arrays.compare(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IndexKey that && hash == that.hash && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return (int) hash;
    }
}
