package dev.silt.query.internal;

import dev.silt.stream.Entry;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shards' maps as one that cannot be changed. Copying them together would take one thread through every key. */
public final class ShardedMap<K, S> extends AbstractMap<K, S> {
    private final List<Map<K, S>> shards;

    public ShardedMap(List<Map<K, S>> shards) {
        this.shards = shards.stream().map(Collections::unmodifiableMap).toList();
    }

    @Override
    public @Nullable S get(@Nullable Object key) {
        return key == null ? null : shards.get(Shard.of(key, shards.size())).get(key);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Entry<K, S>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return shards.stream().mapToInt(Map::size).sum();
            }

            @Override
            public Iterator<Entry<K, S>> iterator() {
                return shards.stream()
                        .flatMap(shard -> shard.entrySet().stream())
                        .iterator();
            }
        };
    }
}
