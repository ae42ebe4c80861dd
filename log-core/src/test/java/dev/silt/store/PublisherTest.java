package dev.silt.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.silt.StreamConsumer;
import dev.silt.stream.Entry;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublisherTest extends StoreFixture {
    private static final String COMPLETE = "complete";

    /** Queues each signal: an entry's text, a failure, or {@link #COMPLETE}. */
    private static class Probe implements Flow.Subscriber<Entry> {
        final BlockingQueue<Object> signals = new LinkedBlockingQueue<>();
        final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

        Probe request(long count) {
            subscription.join().request(count);
            return this;
        }

        Object next() throws InterruptedException {
            return signals.take();
        }

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription.complete(given);
        }

        @Override
        public void onNext(Entry entry) {
            signals.add(entry.text());
        }

        @Override
        public void onError(Throwable failure) {
            signals.add(failure);
        }

        @Override
        public void onComplete() {
            signals.add(COMPLETE);
        }
    }

    private StreamConsumer<Entry> consumer;

    @BeforeEach
    void openConsumer() {
        appendNumbers(2);
        consumer = stream.consumer("c");
    }

    private Probe subscribe(Probe probe) {
        consumer.publisher().subscribe(probe);
        return probe;
    }

    @Test
    void subscriberGetsNoMoreThanItAsksForAndCompletesAtClose() throws InterruptedException {
        Probe probe = subscribe(new Probe()).request(1);
        assertThat(probe.next()).isEqualTo("0");
        assertThat(probe.signals.poll(50, TimeUnit.MILLISECONDS)).isNull();

        consumer.close();

        assertThat(probe.next()).isEqualTo(COMPLETE);
        assertThat(consumer.position()).isEqualTo(1);
    }

    @Test
    void demandBeyondTheLargestLongBringsHistoryAndThenLiveEntries() throws InterruptedException {
        Probe probe = subscribe(new Probe()).request(Long.MAX_VALUE).request(Long.MAX_VALUE);
        consumer.caughtUp().join();
        stream.append("live");

        assertThat(List.of(probe.next(), probe.next(), probe.next())).containsExactly("0", "1", "live");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1})
    void requestForNothingIsSignalledAsAnError(long count) throws InterruptedException {
        assertThat(subscribe(new Probe()).request(count).next()).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void secondSubscriberIsRefusedAndTheFirstGoesOn() throws InterruptedException {
        assertThatNullPointerException().isThrownBy(() -> subscribe(null));
        Probe first = subscribe(new Probe());

        assertThat(subscribe(new Probe()).request(1).next()).isInstanceOf(IllegalStateException.class);
        assertThat(first.request(1).next()).isEqualTo("0");
    }

    @Test
    void subscriberRightAfterACancellationMissesNothing() throws InterruptedException {
        Probe first = subscribe(new Probe()).request(10);
        consumer.caughtUp().join();
        first.subscription.join().cancel();

        Probe second = subscribe(new Probe());
        stream.append("live");

        assertThat(second.request(1).next()).isEqualTo("live");
        assertThat(first.signals).containsExactly("0", "1");
    }

    @Test
    void entryThatFailedGoesToASubscriberThatStartsInOnError() throws InterruptedException {
        Probe second = new Probe();
        subscribe(new Probe() {
                    @Override
                    public void onNext(Entry entry) {
                        throw new IllegalStateException("The mail server is down");
                    }

                    @Override
                    public void onError(Throwable failure) {
                        subscribe(second).request(1);
                    }
                })
                .request(1);

        assertThat(second.next()).isEqualTo("0");
    }

    @Test
    void closingTheLogFailsASubscriberThatAsksForNothing() throws InterruptedException {
        Probe probe = subscribe(new Probe());

        log.close();

        assertThat(probe.next()).isInstanceOf(IllegalStateException.class);
    }
}
