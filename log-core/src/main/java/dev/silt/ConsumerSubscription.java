package dev.silt;

import static java.util.Objects.requireNonNull;

import dev.silt.stream.Envelope;
import java.time.Duration;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Polls a consumer for a subscriber. It takes one entry at a time, so a commit never passes an undelivered one. */
final class ConsumerSubscription<E extends Envelope> implements Flow.Subscription {
    /** How soon a cancellation or a close is noticed while nothing else happens. */
    private static final Duration PATIENCE = Duration.ofMillis(100);

    private final StreamConsumer<E> consumer;
    private final Flow.Subscriber<? super E> subscriber;
    private final AtomicLong demand = new AtomicLong();
    private volatile @Nullable Thread thread;
    private volatile @Nullable RuntimeException refusal;
    private volatile boolean cancelled;

    private ConsumerSubscription(StreamConsumer<E> consumer, Flow.Subscriber<? super E> subscriber) {
        this.consumer = consumer;
        this.subscriber = requireNonNull(subscriber);
    }

    static <E extends Envelope> void start(
            StreamConsumer<E> consumer, Flow.Subscriber<? super E> subscriber, AtomicBoolean taken) {
        ConsumerSubscription<E> subscription = new ConsumerSubscription<>(consumer, subscriber);
        boolean isOnlyOne = taken.compareAndSet(false, true);
        if (!isOnlyOne) {
            subscription.refusal = new IllegalStateException("Consumer '" + consumer.name() + "' has a subscriber");
        }
        Thread.ofVirtual().name("silt-consumer-" + consumer.name()).start(() -> {
            try {
                subscription.run();
            } finally {
                if (isOnlyOne) {
                    taken.set(false);
                }
            }
        });
    }

    private void run() {
        thread = Thread.currentThread();
        subscriber.onSubscribe(this);
        try {
            while (!cancelled && !consumer.isClosed()) {
                deliverOrWait();
            }
        } catch (InterruptedException | RuntimeException e) {
            if (!cancelled && !consumer.isClosed()) {
                subscriber.onError(e);
                return;
            }
        }
        if (!cancelled) {
            subscriber.onComplete();
        }
    }

    private void deliverOrWait() throws InterruptedException {
        if (refusal != null) {
            throw refusal;
        } else if (demand.get() == 0) {
            LockSupport.parkNanos(PATIENCE.toNanos());
            // Fails once the log is closed.
            consumer.lag();
            return;
        }
        for (E entry : consumer.poll(1, PATIENCE)) {
            if (cancelled) {
                consumer.unread(entry);
                return;
            }
            demand.decrementAndGet();
            try {
                subscriber.onNext(entry);
            } catch (RuntimeException e) {
                consumer.unread(entry);
                throw e;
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
        cancelled = true;
        LockSupport.unpark(thread);
    }
}
