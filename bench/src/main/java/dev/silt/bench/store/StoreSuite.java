package dev.silt.bench.store;

import static dev.silt.bench.account.AccountSubject.SILT;
import static dev.silt.bench.account.AccountSubject.SQLITE;

import dev.silt.bench.account.AccountSubject;
import dev.silt.bench.account.History;
import dev.silt.bench.harness.Jmh;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Settings;
import dev.silt.bench.harness.Suite;
import dev.silt.bench.harness.Unit;
import dev.silt.bench.harness.Workload;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The workloads on keys, and their targets. Each subject's store is built once, when it is first needed. */
public final class StoreSuite implements Suite {
    /** More than usual, since 64 busy threads leave the compiler little of the cores. */
    private static final int WARM_UPS = 10;

    private final Settings settings;
    private final History history;
    private final Map<AccountSubject, Scratch> stores = new EnumMap<>(AccountSubject.class);

    public StoreSuite(Settings settings) {
        settings.requireSubjectsAmong(
                Stream.of(AccountSubject.values()).map(AccountSubject::label).toList());
        this.settings = settings;
        history = new History(settings.pick(50_000, 500_000));
    }

    /** The commands come after all that reads the stores, since they change them. */
    @Override
    public List<Workload> workloads() {
        Workload loads = new Workload("load-key", this::loads);
        Workload growth =
                new Workload("growth", () -> GrowthProbe.rows(store(SILT).path(), history));
        Workload commands = new Workload("command-64", this::commands);
        Workload manyKeys = new Workload("many-keys", () -> ManyKeysProbe.rows(settings.pick(1_000_000, 10_000_000)));
        return settings.includes(SILT.label()) ? List.of(loads, growth, commands, manyKeys) : List.of(loads, commands);
    }

    private List<Row> loads() {
        Row byOffset = row("load-key").target(2.0).note("the peer keeps events in the order of their offsets");
        Row byKey = row("load-key-clustered").note("the peers keep each key's events together");
        for (AccountSubject subject : chosen()) {
            double rate = jmh(LoadKeyBenchmark.class, subject).run(List.of()).operationsPerSecond();
            if (subject == SILT || subject == SQLITE) {
                byOffset.figure(subject.label(), rate);
            }
            if (subject != SQLITE) {
                byKey.figure(subject.label(), rate);
            }
        }
        return List.of(byOffset, byKey);
    }

    private List<Row> commands() {
        Row row = row("command-64").target(2.0).note("each peer commits all waiting appends with one sync");
        for (AccountSubject subject : chosen()) {
            row.figure(
                    subject.label(),
                    jmh(CommandBenchmark.class, subject).run(List.of()).counter("commands"));
        }
        return List.of(row);
    }

    private Row row(String name) {
        return new Row(name, Unit.OPERATIONS_PER_SECOND)
                .note("%,d sealed events of %,d keys".formatted(history.events(), history.accounts()));
    }

    private List<AccountSubject> chosen() {
        return Stream.of(AccountSubject.values())
                .filter(subject -> settings.includes(subject.label()))
                .toList();
    }

    private Jmh jmh(Class<? extends AccountState> benchmark, AccountSubject subject) {
        return new Jmh(settings, benchmark)
                .iterations(WARM_UPS, settings.pick(3, 5))
                .param("subject", subject)
                .param("accounts", history.accounts())
                .unnamedParam("directory", store(subject).path());
    }

    private Scratch store(AccountSubject subject) {
        return stores.computeIfAbsent(subject, this::build);
    }

    private Scratch build(AccountSubject subject) {
        Scratch directory = Scratch.createForWholeRun();
        try {
            subject.build(directory.path(), history);
        } catch (Exception e) {
            throw new IllegalStateException("Cannot build the store of " + subject.label(), e);
        }
        directory.sync();
        return directory;
    }
}
