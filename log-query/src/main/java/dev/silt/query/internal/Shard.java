package dev.silt.query.internal;

import dev.silt.query.internal.Parcel.Link;
import dev.silt.query.internal.Parcel.Pairs;
import java.util.List;

/** Walks the chain of parcels, and takes its own pairs from each. */
public final class Shard<K, V> {
    @FunctionalInterface
    public interface Target<K, V> {
        void accept(K key, V value) throws Exception;
    }

    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final int number;
    private final Crew crew;
    private Link<K, V> link;

    Shard(int number, Link<K, V> link, Crew crew) {
        this.number = number;
        this.link = link;
        this.crew = crew;
    }

    /** Goes by the high bits of a product, so that a shard's keys still differ in the low bits that hash maps use. */
    static int of(Object key, int shards) {
        return (int) ((Integer.toUnsignedLong(key.hashCode() * GOLDEN_RATIO) * shards) >>> Integer.SIZE);
    }

    public void drainTo(Target<K, V> target) throws Exception {
        for (Parcel<K, V> parcel; (parcel = link.get().orElse(null)) != null; link = parcel.leave()) {
            deliver(parcel.pairs(number), target);
        }
        crew.checkRunning();
    }

    private void deliver(Pairs<K, V> pairs, Target<K, V> target) throws Exception {
        List<K> keys = pairs.keys();
        List<V> values = pairs.values();
        for (int i = 0; i < keys.size(); i++) {
            target.accept(keys.get(i), values.get(i));
            crew.checkRunning();
        }
    }
}
