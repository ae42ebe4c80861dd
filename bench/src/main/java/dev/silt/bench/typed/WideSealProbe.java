package dev.silt.bench.typed;

import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.LogOptions;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.ChildJvm;
import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Heap;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Unit;
import dev.silt.stream.SegmentInfo;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Seals one full segment of very wide rows in a small heap. Running out of memory fails the workload. */
final class WideSealProbe {
    private static final int HEAP_MEBIBYTES = 256;
    private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(50);

    private WideSealProbe() {}

    static List<Row> rows() {
        Figures figures = new ChildJvm(WideSealProbe.class)
                .maxHeapMebibytes(HEAP_MEBIBYTES)
                .run();
        return List.of(new Row("wide-seal", Unit.MEGABYTES)
                .silt(figures.get("live") / 1e6)
                .limit((HEAP_MEBIBYTES << 20) / 1e6)
                .note("a full segment of %,.0f rows of %d fields, sealed and read back under -Xmx%dm"
                        .formatted(figures.get("rows"), WideRows.FIELDS, HEAP_MEBIBYTES))
                .note("the most live heap in samples taken while it was sealed"));
    }

    static void main() throws InterruptedException {
        LogOptions options =
                LogOptions.defaults().withDurability(Durability.WRITTEN).withBackgroundSealing(false);
        try (Scratch directory = Scratch.create();
                EventLog log = EventLog.open(directory.path(), options)) {
            var stream = log.stream("wide", WideRows.schema());
            long rows = 0;
            while (stream.raw().segments().size() < 2) {
                stream.append(WideRows.numbered(rows++));
            }
            Figures.print("live", (double) mostLiveHeapDuring(stream::seal));

            SegmentInfo full = stream.raw().segments().getFirst();
            Check.same("the full segment's state", SegmentInfo.State.SEALED, full.state());
            Check.equal("rows stored", rows, stream.endOffset());
            stream.forEach(
                    event -> Check.same("row " + event.offset(), WideRows.numbered(event.offset()), event.value()));
            Figures.print("rows", (double) full.entries());
        }
    }

    private static long mostLiveHeapDuring(Runnable work) throws InterruptedException {
        CompletableFuture<Void> running = CompletableFuture.runAsync(work);
        long most = 0;
        do {
            Thread.sleep(SAMPLE_INTERVAL);
            most = Math.max(most, Heap.liveBytes());
        } while (!running.isDone());
        running.join();
        return most;
    }
}
