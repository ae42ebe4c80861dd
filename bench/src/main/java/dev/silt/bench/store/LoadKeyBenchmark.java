package dev.silt.bench.store;

import dev.silt.bench.account.History;
import dev.silt.bench.harness.Check;
import dev.silt.stream.Versioned;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One thread folds the events of a uniformly random key, from the page cache. */
public class LoadKeyBenchmark extends AccountState {
    private static final long SEED = 1;

    private final SplittableRandom random = new SplittableRandom(SEED);
    private long loads;
    private long balances;

    @Setup
    public void open() throws Exception {
        openAndCheck();
    }

    @Benchmark
    public void load() throws Exception {
        Versioned<Long> loaded = store.load(History.key(random.nextInt(accounts)));
        Check.equal("events folded", History.USUAL_ROUNDS, loaded.version());
        balances += loaded.state();
        loads++;
    }

    @TearDown
    public void checkBalances() {
        SplittableRandom again = new SplittableRandom(SEED);
        long expected = 0;
        for (long i = 0; i < loads; i++) {
            expected += History.balance(again.nextInt(accounts), History.USUAL_ROUNDS)
                    .state();
        }
        Check.equal("the sum of the balances", expected, balances);
        store.close();
    }
}
