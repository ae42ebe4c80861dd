package dev.silt.internal;

import dev.silt.index.internal.SegmentName;
import dev.silt.reader.internal.SegmentList;
import dev.silt.reader.internal.SegmentSlot;
import dev.silt.reader.internal.StoredStream;
import dev.silt.reader.internal.StreamDescriptor;
import dev.silt.storage.Directories;
import dev.silt.storage.SiltException;
import dev.silt.stream.Retention;
import dev.silt.stream.SegmentInfo;
import dev.silt.stream.StreamOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Drops old segments, when it is asked to and when the stream's {@link Retention} says so. */
final class Trimmer {
    private static final Duration LONGEST_CHECK_INTERVAL = Duration.ofMinutes(1);
    private static final Duration SHORTEST_CHECK_INTERVAL = Duration.ofMillis(100);

    private final StreamDescriptor stream;
    private final LogContext context;
    private final SegmentList segments;
    private final HeadWriter head;
    private final Sealer sealer;
    private final StoredStream reading;
    private final AtomicBoolean timerRunning = new AtomicBoolean();
    private volatile boolean retentionSuspended;
    private volatile @Nullable RuntimeException failure;

    Trimmer(
            StreamDescriptor stream,
            LogContext context,
            SegmentList segments,
            HeadWriter head,
            Sealer sealer,
            StoredStream reading) {
        this.stream = stream;
        this.context = context;
        this.segments = segments;
        this.head = head;
        this.sealer = sealer;
        this.reading = reading;
    }

    /** The head is committed first, so that a trim that is cut off leaves spare files and never a gap. */
    void trim(long before) {
        sealer.whileOpen(() -> {
            SegmentSlot[] slots = segments.snapshot();
            int kept = SegmentList.indexOf(
                    slots, Math.min(before, head.head().watermark().segment()));
            long oldFirst = segments.firstOffset();
            if (kept < 0 || slots[kept].firstOffset() <= oldFirst) {
                return;
            }
            Events.Trim event = Events.begin(new Events.Trim());
            long first = slots[kept].firstOffset();
            head.commit(old -> old.withFirstOffset(Math.max(first, old.firstOffset())));
            segments.dropBefore(head.head().firstOffset());
            for (SegmentName name : stream.files().list()) {
                if (name.firstOffset() < first) {
                    Directories.deleteTree(stream.storage(), stream.files().path(name));
                }
            }
            event.finish(stream, oldFirst, first);
        });
    }

    void setRetention(Retention retention) {
        sealer.whileOpen(() -> {
            StreamOptions options = reading.options().withRetention(retention);
            SchemaStore.write(stream.withOptions(options));
            reading.setOptions(options);
        });
        applyRetention();
        startTimer();
    }

    /** Entries grow old, and rolled segments add up, without anything else happening. */
    void startTimer() {
        Retention retention = reading.options().retention();
        if (!retention.keepsEverything() && timerRunning.compareAndSet(false, true)) {
            long millis = retention.maxAge().orElse(Duration.ofDays(1)).toMillis() / 10;
            Duration interval = Duration.ofMillis(
                    Math.clamp(millis, SHORTEST_CHECK_INTERVAL.toMillis(), LONGEST_CHECK_INTERVAL.toMillis()));
            context.scheduler().schedule(Scheduler.Lane.SEAL, interval, () -> {
                timerRunning.set(false);
                sealer.whileOpen(() -> {
                    applyRetention();
                    startTimer();
                });
            });
        }
    }

    void suspendRetention() {
        retentionSuspended = true;
    }

    /** A failure is kept, not thrown. */
    void applyRetention() {
        if (retentionSuspended) {
            return;
        }
        sealer.whileOpen(() -> {
            try {
                Retention retention = reading.options().retention();
                retention
                        .maxAge()
                        .ifPresent(age -> trim(reading.offsetAt(Instant.now().minus(age))));
                retention.maxBytes().ifPresent(bytes -> trim(firstOffsetWithin(bytes)));
                failure = null;
            } catch (RuntimeException e) {
                if (failure == null) {
                    Warnings.log(describe(e));
                }
                failure = e;
            }
        });
    }

    private long firstOffsetWithin(long maxBytes) {
        long bytes = 0;
        for (SegmentInfo segment : reading.segments().reversed()) {
            // Rows that are about to be sealed will shrink, and must not push older entries out meanwhile.
            boolean aboutToShrink = segment.state() == SegmentInfo.State.ROLLED
                    && context.backgroundSealing()
                    && sealer.failure() == null;
            bytes += aboutToShrink ? 0 : segment.bytes();
            if (bytes > maxBytes) {
                return segment.endOffset();
            }
        }
        return 0;
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    void requireNoFailure() {
        RuntimeException cause = failure;
        if (cause != null) {
            throw new SiltException(describe(cause), cause);
        }
    }

    private String describe(Throwable cause) {
        return "Dropping old segments of stream '" + stream.name() + "' failed: " + cause.getMessage();
    }
}
