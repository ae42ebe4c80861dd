package dev.silt.bench.store;

import dev.silt.bench.account.History;
import dev.silt.bench.account.SiltAccounts;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.ChildJvm;
import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.bench.harness.Unit;
import dev.silt.stream.Versioned;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times loading a key, and missing one, in a history and in another of ten times the keys. */
final class GrowthProbe {
    private static final int GROWTH = 10;
    private static final int MAX_SLOWDOWN = 2;
    private static final int WARM_UPS = 5;
    private static final int RUNS = 7;
    private static final int RUN_LOADS = 20_000;

    private GrowthProbe() {}

    static List<Row> rows(Path largeStore, History large) {
        History small = new History(large.accounts() / GROWTH);
        try (Scratch smallStore = Scratch.create()) {
            SiltAccounts.build(smallStore.path(), small);
            smallStore.sync();
            Figures before = new ChildJvm(GrowthProbe.class).run(smallStore.path(), small.accounts());
            Figures after = new ChildJvm(GrowthProbe.class).run(largeStore, large.accounts());
            return Stream.of("load", "miss")
                    .map(name -> new Row("growth-" + name, Unit.MICROSECONDS)
                            .silt(after.get(name))
                            .limit(MAX_SLOWDOWN * before.get(name))
                            .note("among %,d events; the limit is %d times the %.2f us among %,d"
                                    .formatted(large.events(), MAX_SLOWDOWN, before.get(name), small.events())))
                    .toList();
        }
    }

    static void main(String[] args) {
        int accounts = Integer.parseInt(args[1]);
        try (SiltAccounts store = new SiltAccounts(Path.of(args[0]))) {
            Figures.print("load", medianMicros(store, 0, accounts, History.USUAL_ROUNDS));
            Figures.print("miss", medianMicros(store, accounts, 2 * accounts, 0));
        }
    }

    /** Loads random accounts of a range, which must all be at one version. */
    private static double medianMicros(SiltAccounts store, int from, int to, long version) {
        SplittableRandom random = new SplittableRandom(to);
        double[] micros = Stream.generate(() -> random.ints(RUN_LOADS, from, to).toArray())
                .limit(WARM_UPS + RUNS)
                .mapToDouble(accounts -> microsForEach(store, accounts, version))
                .toArray();
        return Arrays.stream(micros, WARM_UPS, micros.length).sorted().toArray()[RUNS / 2];
    }

    private static double microsForEach(SiltAccounts store, int[] accounts, long version) {
        long expected = IntStream.of(accounts)
                .mapToLong(account -> History.balance(account, version).state())
                .sum();
        long balances = 0;
        Stopwatch watch = new Stopwatch();
        for (int account : accounts) {
            Versioned<Long> loaded = store.load(History.key(account));
            Check.equal("events folded", version, loaded.version());
            balances += loaded.state();
        }
        double micros = watch.seconds() * 1e6 / accounts.length;
        Check.equal("the sum of the balances", expected, balances);
        return micros;
    }
}
