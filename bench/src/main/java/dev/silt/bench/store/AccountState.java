package dev.silt.bench.store;

import dev.silt.bench.account.AccountStore;
import dev.silt.bench.account.AccountSubject;
import dev.silt.bench.account.History;
import dev.silt.bench.harness.Check;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What the benchmarks share: one subject's store, which the suite has built. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.SECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up methods.
public abstract class AccountState {
    private static final int CHECK_STRIDE = 10;

    @Param("SILT")
    AccountSubject subject;

    @Param("1000")
    int accounts;

    @Param("none")
    String directory;

    AccountStore store;

    /** Loads a sample of the accounts, which checks the store and maps its pages before the clock starts. */
    final void openAndCheck() throws Exception {
        store = subject.open(Path.of(directory));
        Check.equal("events stored", new History(accounts).events(), store.endOffset());
        for (int account = 0; account < accounts; account += CHECK_STRIDE) {
            check(account, History.USUAL_ROUNDS);
        }
    }

    final void check(int account, long version) throws Exception {
        Check.same("an account", History.balance(account, version), store.load(History.key(account)));
    }
}
