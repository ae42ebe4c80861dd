package dev.silt.bench.store;

import dev.silt.bench.account.History;
import dev.silt.bench.account.SiltAccounts;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.ChildJvm;
import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Heap;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.bench.harness.Unit;
import java.nio.file.Path;
import java.util.List;

/** Appends, seals and looks up more keys than a small heap could hold. Running out of memory fails the workload. */
final class ManyKeysProbe {
    private static final int HEAP_MEBIBYTES = 256;
    private static final int OPEN_LIMIT_MILLIS = 1000;
    private static final int LOAD_STRIDE = 10;

    private ManyKeysProbe() {}

    static List<Row> rows(int keys) {
        try (Scratch directory = Scratch.create()) {
            Figures filled = inSmallHeap(ManyKeysProbe.class).run(directory.path(), keys);
            Figures opened = inSmallHeap(Opener.class).run(directory.path(), keys / 2);
            return List.of(
                    new Row("many-keys", Unit.MEGABYTES)
                            .silt(filled.get("live") / 1e6)
                            .limit((HEAP_MEBIBYTES << 20) / 1e6)
                            .note("%,d keys appended and sealed in %.0f s, and %,d loaded in %.0f s, under -Xmx%dm"
                                    .formatted(
                                            keys,
                                            filled.get("build"),
                                            keys / LOAD_STRIDE,
                                            filled.get("load"),
                                            HEAP_MEBIBYTES))
                            .note("the live heap at the end, with the log open"),
                    new Row("many-keys-open", Unit.MILLISECONDS)
                            .silt(opened.get("open"))
                            .limit(OPEN_LIMIT_MILLIS)
                            .note("opening that log and loading one key in a new JVM, class loading included"));
        }
    }

    private static ChildJvm inSmallHeap(Class<?> probe) {
        return new ChildJvm(probe).maxHeapMebibytes(HEAP_MEBIBYTES);
    }

    static void main(String[] args) {
        Path directory = Path.of(args[0]);
        int keys = Integer.parseInt(args[1]);
        Stopwatch building = new Stopwatch();
        SiltAccounts.build(directory, new History(keys, 1));
        Figures.print("build", building.seconds());
        try (SiltAccounts store = new SiltAccounts(directory)) {
            Stopwatch loading = new Stopwatch();
            for (int account = 0; account < keys; account += LOAD_STRIDE) {
                check(store, account);
            }
            Figures.print("load", loading.seconds());
            Figures.print("live", (double) Heap.liveBytes());
        }
    }

    private static void check(SiltAccounts store, int account) {
        Check.same("an account", History.balance(account, 1), store.load(History.key(account)));
    }

    /** Opens the log for writing, in a JVM of its own. */
    static final class Opener {
        private Opener() {}

        static void main(String[] args) {
            Stopwatch watch = new Stopwatch();
            try (SiltAccounts store = new SiltAccounts(Path.of(args[0]))) {
                check(store, Integer.parseInt(args[1]));
                Figures.print("open", watch.seconds() * 1e3);
            }
        }
    }
}
