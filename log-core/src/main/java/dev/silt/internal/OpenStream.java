package dev.silt.internal;

import dev.silt.index.internal.SegmentName;
import dev.silt.ops.StreamStats;
import dev.silt.reader.internal.SegmentList;
import dev.silt.reader.internal.StoredStream;
import dev.silt.reader.internal.StreamDescriptor;
import dev.silt.schema.Schema;
import dev.silt.storage.SiltException;
import dev.silt.stream.OffsetOutOfRangeException;
import dev.silt.stream.Retention;
import dev.silt.stream.SegmentInfo;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts the parts of one stream together, and takes them down in order. */
public final class OpenStream {
    private final StreamDescriptor stream;
    private final LogContext context;
    private final SegmentList segments;
    private final Sealer sealer;
    private final StreamWriter writer;
    private final StoredStream reading;
    private final Trimmer trimmer;
    private @Nullable SchemaStore schemaStore;

    OpenStream(StreamDescriptor stream, LogContext context) {
        this.stream = stream;
        this.context = context;
        HeadWriter head = new HeadWriter(stream);
        segments = new SegmentList(stream, context.segments());
        sealer = new Sealer(stream, context, segments, head);
        writer = new StreamWriter(stream, context, segments, head, sealer);
        reading = new StoredStream(stream, segments, writer.tail());
        trimmer = new Trimmer(stream, context, segments, head, sealer, reading);
        sealer.afterEachSeal(trimmer::applyRetention);
        trimmer.startTimer();
        if (sealer.backlog() > 0) {
            sealer.sealInBackground();
        }
    }

    public StoredStream reading() {
        return reading;
    }

    /** Stores a declared schema, unless it is the last version already. Returns its number. */
    public int evolve(Schema declared) {
        int[] version = new int[1];
        changeSchemas(store -> version[0] = store.evolve(declared));
        return version[0];
    }

    /** Under the sealer's lock, as is every change to the descriptor. */
    void changeSchemas(Consumer<SchemaStore> change) {
        sealer.whileOpen(() -> {
            if (schemaStore == null) {
                schemaStore = new SchemaStore(stream, reading::options);
            }
            change.accept(schemaStore);
        });
        segments.requireOpen();
    }

    public <T> long append(long timestamp, Source<T> source, T data, int from, int length, byte[] metadata) {
        // Before the writer prepares the files for appending.
        Frames.requireWithinLimits(length, metadata);
        return writer.append(timestamp, source, data, from, length, metadata);
    }

    public long append(Frames batch) {
        return writer.append(batch);
    }

    public void sync() {
        writer.syncWholeStream();
        sealer.requireNoFailure();
        trimmer.requireNoFailure();
    }

    public long durableOffset() {
        segments.requireOpen();
        return writer.durableOffset();
    }

    public void roll() {
        writer.roll();
    }

    public void seal() {
        writer.roll();
        sealRolled();
    }

    void sealRolled() {
        sealer.sealBacklog();
        segments.requireOpen();
    }

    public int sealBacklog() {
        segments.requireOpen();
        return sealer.backlog();
    }

    public long trim(long before) {
        if (before < 0 || before > reading.endOffset()) {
            throw new OffsetOutOfRangeException(stream.name(), before, reading.firstOffset(), reading.endOffset());
        }
        if (writer.failure() == null) {
            // A segment can go only once the watermark has left it.
            writer.sync();
        }
        trimmer.trim(before);
        return reading.firstOffset();
    }

    public void setRetention(Retention retention) {
        trimmer.setRetention(retention);
        segments.requireOpen();
        trimmer.requireNoFailure();
    }

    /** Until the stream is closed, its retention is stored but drops nothing. */
    void suspendRetention() {
        trimmer.suspendRetention();
    }

    public StreamStats stats() {
        long durableOffset = durableOffset();
        List<SegmentInfo> all = reading.segments();
        SyncTimes syncs = writer.syncTimes();
        return new StreamStats(
                reading.firstOffset(),
                Math.max(durableOffset, reading.endOffset()),
                durableOffset,
                all.stream().mapToLong(SegmentInfo::bytes).sum(),
                all.size(),
                sealer.backlog(),
                syncs.count(),
                Duration.ofNanos(syncs.totalNanos()),
                Duration.ofNanos(syncs.longestNanos()),
                Optional.ofNullable(writer.failure())
                        .or(() -> Optional.ofNullable(sealer.failure()))
                        .or(() -> Optional.ofNullable(trimmer.failure())));
    }

    public StreamDescriptor descriptor() {
        return stream;
    }

    void adopt(SegmentName name, long endOffset, Consumer<Path> draft) {
        writer.adopt(name, endOffset, draft);
    }

    void close(Supplier<RuntimeException> reason) {
        try {
            writer.close(reason);
            if (context.backgroundSealing()) {
                sealer.sealBacklog();
                trimmer.applyRetention();
            }
            trimmer.requireNoFailure();
        } finally {
            release(reason);
        }
    }

    /** Closes a stream that is about to be deleted, whatever state it is in. */
    void abandon(Supplier<RuntimeException> reason) {
        try {
            writer.close(reason);
        } catch (SiltException e) {
            // Nothing that failed to be stored is wanted any more.
        } finally {
            release(reason);
        }
    }

    private void release(Supplier<RuntimeException> reason) {
        sealer.close();
        segments.close(reason);
        writer.closeTail();
    }
}
