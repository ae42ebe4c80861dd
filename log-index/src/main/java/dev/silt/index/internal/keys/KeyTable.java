package dev.silt.index.internal.keys;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys of the entries from an offset on, in memory. One thread adds at a time, while any number look up. */
public final class KeyTable {
    private static final int BYTES_PER_KEY = 160;

    /** More than a posting takes, so that a full table is also quick to read again from its entries. */
    private static final int BYTES_PER_POSTING = 48;

    /** A prefix of an array that only grows, so a reader's copy of this never changes. */
    private static final class Offsets implements Postings {
        private final long firstVersion;
        private final long[] offsets;
        private final int count;

        Offsets(long firstVersion, long[] offsets, int count) {
            this.firstVersion = firstVersion;
            this.offsets = offsets;
            this.count = count;
        }

        Offsets plus(long version, long offset) {
            int index = Math.toIntExact(version - firstVersion);
            long[] room = index < offsets.length ? offsets : Arrays.copyOf(offsets, 2 * index);
            Arrays.fill(room, count, index, UNKNOWN);
            room[index] = offset;
            return new Offsets(firstVersion, room, index + 1);
        }

        @Override
        public long firstVersion() {
            return firstVersion;
        }

        @Override
        public long lastVersion() {
            return firstVersion + count - 1;
        }

        @Override
        public long offsetOf(long version) {
            return offsets[(int) (version - firstVersion)];
        }
    }

    private final Map<IndexKey, Offsets> keys = new ConcurrentHashMap<>();
    private final long fromOffset;
    private long bytes;

    public KeyTable(long fromOffset) {
        this.fromOffset = fromOffset;
    }

    public long fromOffset() {
        return fromOffset;
    }

    public int keys() {
        return keys.size();
    }

    /** About the heap that it takes. */
    public long bytes() {
        return bytes;
    }

    /** A version that is not past the key's last starts the key anew, as an append's id does once it is trimmed. */
    public void add(IndexKey key, long version, long offset) {
        Offsets known = keys.get(key);
        boolean continues = known != null && version > known.lastVersion();
        keys.put(
                key,
                continues ? requireNonNull(known).plus(version, offset) : new Offsets(version, new long[] {offset}, 1));
        bytes += BYTES_PER_POSTING + (known == null ? BYTES_PER_KEY + key.bytes.length : 0);
    }

    /** Leaves out the entries from an offset on, which may not be readable yet. */
    public @Nullable Postings find(IndexKey key, long endOffset) {
        Offsets all = keys.get(key);
        if (all == null || all.offsets[all.count - 1] < endOffset) {
            return all;
        }
        int count = (int) (all.firstVersionFrom(endOffset) - all.firstVersion);
        return count == 0 ? null : new Offsets(all.firstVersion, all.offsets, count);
    }

    /** Nothing may be added any more. */
    public KeySource sorted() {
        List<Map.Entry<IndexKey, Offsets>> entries = nearlySorted(new ArrayList<>(keys.entrySet()));
        entries.sort(Map.Entry.comparingByKey());
        return new KeySource() {
            private int index = -1;

            @Override
            public @Nullable IndexKey next() {
                return ++index < entries.size() ? entries.get(index).getKey() : null;
            }

            @Override
            public Postings postings() {
                return entries.get(index).getValue();
            }
        };
    }

    /** By half of the hash, in an array of longs. Comparing the keys themselves misses the cache at every step. */
    private static <V> List<Map.Entry<IndexKey, V>> nearlySorted(List<Map.Entry<IndexKey, V>> entries) {
        long[] order = new long[entries.size()];
        Arrays.setAll(order, i -> (entries.get(i).getKey().hash >>> Integer.SIZE << 31) | i);
        Arrays.sort(order);
        return Arrays.stream(order)
                .mapToObj(packed -> entries.get((int) (packed & Integer.MAX_VALUE)))
                .collect(Collectors.toList());
    }
}
