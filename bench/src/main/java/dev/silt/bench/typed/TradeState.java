package dev.silt.bench.typed;

import dev.silt.bench.harness.Scratch;
import dev.silt.bench.trade.Trade;
import dev.silt.bench.trade.TradeStore;
import dev.silt.bench.trade.TradeSubject;
import dev.silt.bench.trade.TradeTally;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What the benchmarks share: one subject's store in a fresh directory, and what reading it must come to. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.SECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up methods.
public abstract class TradeState {
    /** The work goes in runs of this many trades, so that the hot loop is compiled as a whole method. */
    private static final int RUN_TRADES = 100;

    @Param("SILT")
    TradeSubject subject;

    @Param("1000000")
    long trades;

    TradeTally expected;
    Scratch directory;
    TradeStore store;

    final void openEmpty() throws Exception {
        if (expected == null) {
            expected = TradeTally.ofFirst(trades);
        }
        directory = Scratch.create();
        store = subject.open(directory.path());
    }

    final void fill() throws Exception {
        for (long first = 0; first < trades; first += RUN_TRADES) {
            appendRun(first, (int) Math.min(trades - first, RUN_TRADES));
        }
    }

    private void appendRun(long first, int count) throws Exception {
        for (int i = 0; i < count; i++) {
            store.append(Trade.numbered(first + i));
        }
    }

    final void discard() throws Exception {
        store.close();
        directory.close();
    }
}
