package dev.silt;

import static java.util.Objects.requireNonNull;

import dev.silt.stream.Envelope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Polls a consumer for a subscriber. It takes one entry at a time, so a commit in onNext passes no later one. */
final class ConsumerSubscription<E extends Envelope> implements Flow.Subscription {
    /** How soon a cancellation or a close is noticed while nothing else happens. */
    private static final Duration PATIENCE = Duration.ofMillis(100);

    private final StreamConsumer<E> consumer;
    private final Flow.Subscriber<? super E> subscriber;
    private final AtomicLong demand = new AtomicLong();
    private final CompletableFuture<@Nullable Void> donePolling = new CompletableFuture<>();
    private volatile @Nullable Thread thread;
    private volatile @Nullable RuntimeException refusal;
    private volatile boolean ended;

    private ConsumerSubscription(StreamConsumer<E> consumer, Flow.Subscriber<? super E> subscriber) {
        this.consumer = consumer;
        this.subscriber = requireNonNull(subscriber);
    }

    /**
     * @param latest the consumer's last subscription that was not refused
     */
    static <E extends Envelope> void start(
            StreamConsumer<E> consumer,
            Flow.Subscriber<? super E> subscriber,
            AtomicReference<@Nullable ConsumerSubscription<E>> latest) {
        ConsumerSubscription<E> subscription = new ConsumerSubscription<>(consumer, subscriber);
        ConsumerSubscription<E> previous = latest.get();
        if ((previous == null || previous.ended) && latest.compareAndSet(previous, subscription)) {
            subscription.start(previous == null ? CompletableFuture.completedFuture(null) : previous.donePolling);
        } else {
            subscription.refusal = new IllegalStateException("Consumer '" + consumer.name() + "' has a subscriber");
            subscription.start(CompletableFuture.completedFuture(null));
        }
    }

    /** A cancelled subscription may still be in a poll, and the next must not begin before it is out. */
    private void start(CompletableFuture<?> turn) {
        Thread.ofVirtual().name("silt-consumer-" + consumer.name()).start(() -> {
            turn.join();
            thread = Thread.currentThread();
            Runnable lastSignal;
            try {
                subscriber.onSubscribe(this);
                lastSignal = deliverAll();
            } finally {
                // Before the last signal, from which the subscriber may subscribe again.
                ended = true;
                donePolling.complete(null);
            }
            lastSignal.run();
        });
    }

    /** Returns what is left to tell the subscriber. */
    private Runnable deliverAll() {
        try {
            while (!ended && !consumer.isClosed()) {
                deliverOrWait();
            }
        } catch (InterruptedException | RuntimeException e) {
            if (!ended && !consumer.isClosed()) {
                return () -> subscriber.onError(e);
            }
        }
        return ended ? () -> {} : subscriber::onComplete;
    }

    private void deliverOrWait() throws InterruptedException {
        if (refusal != null) {
            throw refusal;
        } else if (Thread.interrupted()) {
            throw new InterruptedException();
        } else if (demand.get() == 0) {
            LockSupport.parkNanos(PATIENCE.toNanos());
            // Fails once the log is closed.
            consumer.lag();
            return;
        }
        for (E entry : consumer.poll(1, PATIENCE)) {
            boolean delivered = false;
            try {
                if (!ended) {
                    demand.decrementAndGet();
                    subscriber.onNext(entry);
                    delivered = true;
                }
            } finally {
                if (!delivered) {
                    consumer.unread(entry);
                }
            }
        }
    }

    @Override
    public void request(long count) {
        if (count > 0) {
            demand.updateAndGet(known -> known + count < 0 ? Long.MAX_VALUE : known + count);
        } else {
            refusal = new IllegalArgumentException("A subscriber must request at least one entry, not " + count);
        }
        LockSupport.unpark(thread);
    }

    @Override
    public void cancel() {
        ended = true;
        LockSupport.unpark(thread);
    }
}
