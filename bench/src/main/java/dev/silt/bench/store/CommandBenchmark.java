package dev.silt.bench.store;

import dev.silt.bench.account.AccountEvent;
import dev.silt.bench.account.History;
import dev.silt.bench.harness.Burst;
import dev.silt.bench.harness.Check;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Each thread loads a random key and appends durably at its version, loading again after a conflict. */
public class CommandBenchmark extends AccountState {
    static final int THREADS = 64;

    private final Burst burst = new Burst();
    private final Map<Integer, Integer> appendsByAccount = new ConcurrentHashMap<>();

    /** JMH reports this count as a rate. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Progress {
        public long commands;
    }

    @Setup
    public void open() throws Exception {
        openAndCheck();
    }

    @Benchmark
    public void burst(Progress progress) throws Exception {
        progress.commands += burst.run(THREADS, this::command);
    }

    private void command() throws Exception {
        int account = ThreadLocalRandom.current().nextInt(accounts);
        String key = History.key(account);
        long version;
        do {
            version = store.load(key).version();
        } while (!store.append(key, version, AccountEvent.of(account, version + 1)));
        appendsByAccount.merge(account, 1, Integer::sum);
    }

    /** An append that won a version twice, or was dropped, leaves its account with another balance. */
    @TearDown
    public void checkAccounts() throws Exception {
        burst.close();
        long events = new History(accounts).events();
        for (Map.Entry<Integer, Integer> appends : appendsByAccount.entrySet()) {
            check(appends.getKey(), History.USUAL_ROUNDS + appends.getValue());
            events += appends.getValue();
        }
        Check.equal("events stored", events, store.endOffset());
        store.close();
    }
}
