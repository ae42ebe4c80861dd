package dev.silt.query.internal;

import static java.util.Objects.requireNonNull;

import dev.silt.query.internal.Parcel.Link;
import dev.silt.query.internal.Parcel.Pairs;
import dev.silt.query.internal.Slices.Slice;
import dev.silt.stream.Cursor;
import dev.silt.stream.Envelope;
import dev.silt.stream.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads slices on one thread, and packs the pairs that are made of their entries into parcels.
 *
 * <p>Each mapper has its own allowance of bytes under way. The one with the earliest slice thus waits only for parcels
 * that the shards can reach, and mappers that are ahead cannot starve it.
 */
public final class Mapper<K, V> implements BiConsumer<K, V> {
    @FunctionalInterface
    public interface Step<E> {
        void map(E entry) throws Exception;
    }

    private static final int ALLOWANCE_BYTES = 4 << 20;
    private static final int PARCEL_BYTES = 1 << 20;
    private static final int PAIR_BYTES = 16;
    /** What even an empty parcel costs, for each shard. */
    private static final int SHARE_BYTES = 128;

    private static final int MAX_SLICE_LENGTH = 1 << 15;
    private static final int SLICE_GROWTH = 8;

    private final Slices<K, V> slices;
    private final int shards;
    private final Crew crew;
    private final @Nullable ToLongFunction<? super V> weigher;
    private final Scale scale = new Scale();
    private final Semaphore allowance = new Semaphore(ALLOWANCE_BYTES);
    private @Nullable Thread thread;
    private List<Pairs<K, V>> byShard;
    private Link<K, V> link = new Link<>();
    private long parcelBytes;
    private long sliceBytes;

    public Mapper(Slices<K, V> slices, Crew crew, @Nullable ToLongFunction<? super V> weigher) {
        this.slices = slices;
        this.crew = crew;
        this.weigher = weigher;
        shards = slices.shards();
        byShard = Stream.generate(() -> new Pairs<K, V>(0))
                .limit(shards)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The step passes its pairs to {@link #accept}. */
    public <E extends Envelope> void run(Sequence<E> entries, Step<E> step) throws Exception {
        thread = Thread.currentThread();
        Slice<K, V> slice = slices.claim(1);
        if (slice == null) {
            return;
        }
        try (Cursor<E> cursor = entries.reader(slice.from())) {
            for (; slice != null; slice = slices.claim(lengthAfter(slice))) {
                link = slice.head();
                sliceBytes = 0;
                cursor.seek(slice.from());
                map(cursor, slice.length(), step);
                send(slice.tail());
            }
        }
    }

    private <E extends Envelope> void map(Cursor<E> cursor, int length, Step<E> step) throws Exception {
        for (int i = 0; i < length; i++) {
            E entry = requireNonNull(cursor.next(), "The stream ended before the fold's range did");
            scale.setOrigin(entry);
            step.map(entry);
            crew.checkRunning();
        }
    }

    /** Aims a little below one parcel. A slice that outgrew the allowance would wait for all slices before it. */
    private int lengthAfter(Slice<K, V> slice) {
        long fitting = PARCEL_BYTES * 7L / 8 * slice.length() / (sliceBytes + 1);
        return Math.clamp(fitting, 1, Math.min(MAX_SLICE_LENGTH, SLICE_GROWTH * slice.length()));
    }

    @Override
    public void accept(K key, V value) {
        if (Thread.currentThread() != thread) {
            throw new IllegalStateException("A flat-map must emit on the thread that called it");
        }
        if (requireNonNull(key, "A fold's key is null").getClass().isArray()) {
            throw new IllegalArgumentException(
                    "An array cannot be a fold's key, since it equals only itself. Use a String, a List or a ByteBuffer.");
        }
        crew.checkRunning();
        long valueBytes =
                weigher == null ? scale.weigh(value) : Math.clamp(weigher.applyAsLong(value), 0, ALLOWANCE_BYTES);
        parcelBytes += PAIR_BYTES + scale.weigh(key) + valueBytes;
        Pairs<K, V> pairs = byShard.get(Shard.of(key, shards));
        pairs.keys().add(key);
        pairs.values().add(value);
        if (parcelBytes >= PARCEL_BYTES) {
            send(new Link<>());
        }
    }

    private void send(Link<K, V> next) {
        int charge = (int) Math.min(ALLOWANCE_BYTES, parcelBytes + (long) SHARE_BYTES * shards);
        await(charge);
        List<Pairs<K, V>> full = byShard;
        byShard = new ArrayList<>(shards);
        full.forEach(pairs -> byShard.add(new Pairs<>(pairs.keys().size() * 9 / 8)));
        link.complete(Optional.of(new Parcel<>(full, next, () -> allowance.release(charge))));
        link = next;
        sliceBytes += parcelBytes;
        parcelBytes = 0;
    }

    private void await(int bytes) {
        try {
            allowance.acquire(bytes);
        } catch (InterruptedException e) {
            // Recorded here, since the flat-map may catch what is thrown.
            crew.fail(e);
            crew.checkRunning();
        }
    }
}
