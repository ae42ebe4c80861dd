package dev.silt.query.internal;

import dev.silt.query.internal.Parcel.Link;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands out a range of offsets to mappers piece by piece, each piece with its stretch of the chain of parcels. */
public final class Slices<K, V> {
    /** The slice's first parcel goes in {@code head}, and its last one leads to {@code tail}. */
    record Slice<K, V>(long from, int length, Link<K, V> head, Link<K, V> tail) {}

    private final long end;
    private final int mappers;
    private final int shards;
    private long offset;
    private Link<K, V> link = new Link<>();

    public Slices(long from, long end, int mappers, int shards) {
        this.offset = from;
        this.end = end;
        this.mappers = mappers;
        this.shards = shards;
    }

    int shards() {
        return shards;
    }

    /** A shard that receives all that is claimed from now on. */
    public synchronized Shard<K, V> shard(int number, Crew crew) {
        return new Shard<>(number, link, crew);
    }

    /** Returns null at the end. Slices shrink towards it, so that the mappers finish together. */
    synchronized @Nullable Slice<K, V> claim(int maxLength) {
        if (offset == end) {
            link.complete(Optional.empty());
            return null;
        }
        int length = (int) Math.min(maxLength, Math.ceilDiv(end - offset, 2L * mappers));
        Slice<K, V> slice = new Slice<>(offset, length, link, new Link<>());
        offset += length;
        link = slice.tail();
        return slice;
    }
}
