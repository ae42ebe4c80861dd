package dev.silt.cli;

import dev.silt.Batch;
import dev.silt.EventStream;
import dev.silt.ops.Progress;
import dev.silt.stream.Entry;
import java.time.Instant;

/** The demo's steps, each timed and told. */
final class DemoTour {
    private static final int BATCH_ENTRIES = 10_000;

    private final EventStream stream;
    private final Console console;
    private final Output out;
    private long dataBytes;

    DemoTour(EventStream stream, Console console) {
        this.stream = stream;
        this.console = console;
        out = console.out();
    }

    void run(long events) {
        append(events);
        seal();
        replay();
        readFrom(events / 2);
        showFiles();
    }

    private void append(long events) {
        step("Append JSON events in batches of " + BATCH_ENTRIES + ", in durable mode: each batch waits for its sync");
        long nanos = console.withProgress("Appending", TerminalProgress.Unit.ENTRIES, bar -> timeAppends(events, bar));
        printRate(nanos, ", not counting the time to make them up");
    }

    private long timeAppends(long events, Progress bar) {
        DemoEvents source = new DemoEvents(events, Instant.now());
        Batch batch = new Batch();
        long nanos = 0;
        for (long left = events; left > 0; left -= batch.size()) {
            batch.clear();
            while (batch.size() < Math.min(left, BATCH_ENTRIES)) {
                source.addNextTo(batch);
            }
            nanos += nanosOf(() -> stream.append(batch));
            bar.update(stream.endOffset(), events);
        }
        return nanos;
    }

    private void seal() {
        step("Seal the rows into columns");
        Size rows = StreamSummary.of(stream).size();
        long nanos = nanosOf(() -> Sealing.run(stream, console));
        printRate(nanos, "; " + rows + " became " + StreamSummary.of(stream).size());
    }

    private void replay() {
        step("Replay them all, with every checksum checked");
        long nanos = nanosOf(
                () -> stream.replay(0, entry -> dataBytes += entry.data().remaining()));
        printRate(nanos, "; " + new Size(dataBytes) + " of data");
    }

    private void readFrom(long offset) {
        step("Read from offset " + offset);
        for (Entry entry : stream.read(offset, 3)) {
            out.printFormatted("  %d  %s", entry.offset(), entry.text());
        }
    }

    private void showFiles() {
        step("The segments");
        SegmentTables.segments(stream.segments()).print(out);
        step("The first segment's files");
        SegmentTables.files(stream.segments().subList(0, 1)).print(out);
    }

    private void step(String title) {
        out.printLine("");
        out.printLine(title);
        out.flush();
    }

    private void printRate(long nanos, String remark) {
        long events = stream.endOffset();
        double seconds = nanos / 1e9;
        out.printFormatted("  %,d events in %.2f s: %,.0f a second%s", events, seconds, events / seconds, remark);
    }

    private static long nanosOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return System.nanoTime() - start;
    }
}
