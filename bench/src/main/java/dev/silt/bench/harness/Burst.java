package dev.silt.bench.harness;

import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Platform threads that each repeat an operation for a moment.
 *
 * <p>The threads are not JMH's: it adds up rates that each thread times for itself, which overstates a subject with an
 * unfair lock many times over. Here all operations count against one clock.
 */
public final class Burst implements AutoCloseable {
    private static final Duration LENGTH = Duration.ofMillis(200);

    private final ExecutorService pool = Executors.newCachedThreadPool();

    public interface Operation {
        void run() throws Exception;
    }

    /** Returns how often the operation ran. */
    public long run(int threads, Operation operation) throws InterruptedException, ExecutionException {
        long deadlineNanos = System.nanoTime() + LENGTH.toNanos();
        Callable<Long> repeating = () -> repeatUntil(deadlineNanos, operation);
        long total = 0;
        for (Future<Long> count : pool.invokeAll(Collections.nCopies(threads, repeating))) {
            total += count.get();
        }
        return total;
    }

    private static long repeatUntil(long deadlineNanos, Operation operation) throws Exception {
        long count = 0;
        for (; System.nanoTime() - deadlineNanos < 0; count++) {
            operation.run();
        }
        return count;
    }

    @Override
    public void close() {
        pool.close();
    }
}
