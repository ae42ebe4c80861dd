package dev.silt.query.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Consecutive pairs from one mapper, sorted by shard. Parcels form one chain in offset order, whose links are filled in
 * any order, and which every shard walks.
 */
final class Parcel<K, V> {
    /** What one shard gets. */
    record Pairs<K, V>(List<K> keys, List<V> values) {
        Pairs(int capacity) {
            this(new ArrayList<>(capacity), new ArrayList<>(capacity));
        }
    }

    /** A place in the chain. Past the last parcel it holds nothing. */
    static final class Link<K, V> extends CompletableFuture<Optional<Parcel<K, V>>> {}

    private final List<Pairs<K, V>> byShard;
    private final AtomicInteger shardsLeft;
    private final Runnable whenDelivered;
    private final Link<K, V> next;

    Parcel(List<Pairs<K, V>> byShard, Link<K, V> next, Runnable whenDelivered) {
        this.byShard = byShard;
        shardsLeft = new AtomicInteger(byShard.size());
        this.next = next;
        this.whenDelivered = whenDelivered;
    }

    Pairs<K, V> pairs(int shard) {
        return byShard.get(shard);
    }

    /** Each shard calls this once, when it is done with its pairs. */
    Link<K, V> leave() {
        if (shardsLeft.decrementAndGet() == 0) {
            // Or a dead parcel in the old generation would keep the pairs of all later ones alive.
            byShard.clear();
            whenDelivered.run();
        }
        return next;
    }
}
