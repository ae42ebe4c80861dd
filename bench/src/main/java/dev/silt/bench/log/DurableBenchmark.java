package dev.silt.bench.log;

import dev.silt.bench.harness.Burst;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each platform thread appends one entry and waits until it is durable, over and over. */
public class DurableBenchmark extends StoreState {
    private final Burst burst = new Burst();
    private final AtomicLong appended = new AtomicLong();

    @Param("1")
    int threads;

    /** JMH reports this count as a rate. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Progress {
        public long appends;
    }

    @Setup
    public void open() throws Exception {
        openEmpty();
    }

    @Benchmark
    public void burst(Progress progress) throws Exception {
        progress.appends += burst.run(threads, () -> store.append(payloads.get(appended.getAndIncrement())));
    }

    @TearDown
    public void check() throws Exception {
        burst.close();
        store.verify(payloads, appended.get());
        discard();
    }
}
