package dev.silt.query;

import java.util.function.BiConsumer;

/** Turns an entry into any number of keys with values. Several threads call it at once, in no order. */
@FunctionalInterface
public interface FlatMap<E, K, V> {
    /**
     * Emits the pairs of one entry.
     *
     * @param out takes a key and its value, and waits while the shards are behind. It is for this call and this
     *     thread only. Another thread reads what it is given, so that must not change afterwards.
     */
    void map(E entry, BiConsumer<K, V> out) throws Exception;
}
