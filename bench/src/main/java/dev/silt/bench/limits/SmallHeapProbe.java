package dev.silt.bench.limits;

import dev.silt.bench.data.Payloads;
import dev.silt.bench.data.TextEvents;
import dev.silt.bench.harness.ChildJvm;
import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Heap;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.bench.harness.Unit;
import dev.silt.bench.subject.Store;
import dev.silt.bench.subject.Subject;
import dev.silt.bench.subject.Use;
import java.util.List;

/** Appends, seals and replays far more than the heap holds. Running out of memory fails the workload. */
final class SmallHeapProbe {
    private static final int HEAP_MEBIBYTES = 64;

    private SmallHeapProbe() {}

    static List<Row> rows(int gigabytes) {
        Stopwatch watch = new Stopwatch();
        Figures figures = new ChildJvm(SmallHeapProbe.class)
                .maxHeapMebibytes(HEAP_MEBIBYTES)
                .run(gigabytes * 1_000_000_000L);
        return List.of(new Row("small-heap", Unit.MEGABYTES)
                .silt(figures.get("live") / 1e6)
                .limit((HEAP_MEBIBYTES << 20) / 1e6)
                .note("%d GB of 128 B entries appended, sealed and replayed under -Xmx%dm in %.0f s"
                        .formatted(gigabytes, HEAP_MEBIBYTES, watch.seconds()))
                .note("the live heap at the end, with the log still open"));
    }

    static void main(String[] args) throws Exception {
        Payloads payloads = TextEvents.ofSize(128);
        long entries = payloads.entriesIn(Long.parseLong(args[0]));
        try (Scratch directory = Scratch.create();
                Store store = Subject.SILT.open(directory.path(), Use.APPEND_WRITTEN)) {
            store.load(payloads, entries);
            store.seal();
            store.verify(payloads, entries);
            Figures.print("live", (double) Heap.liveBytes());
        }
    }
}
