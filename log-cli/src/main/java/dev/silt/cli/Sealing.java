package dev.silt.cli;

import dev.silt.EventStream;
import dev.silt.stream.SegmentInfo;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Seals a stream under a progress bar. Sealing tells no one how far it is, so the bar watches the segments. */
final class Sealing {
    private static final int WATCH_MILLIS = 200;

    private Sealing() {}

    @SuppressWarnings("FutureReturnValueIgnored") // A watcher that fails only stops the bar.
    static void run(EventStream stream, Console console) {
        console.withProgress("Sealing", TerminalProgress.Unit.ENTRIES, bar -> {
            long total = unsealed(stream);
            try (ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor()) {
                watcher.scheduleWithFixedDelay(
                        () -> bar.update(total - unsealed(stream), total),
                        WATCH_MILLIS,
                        WATCH_MILLIS,
                        TimeUnit.MILLISECONDS);
                stream.seal();
            }
            return total;
        });
    }

    private static long unsealed(EventStream stream) {
        return stream.segments().stream()
                .filter(each -> each.state() == SegmentInfo.State.ACTIVE || each.state() == SegmentInfo.State.ROLLED)
                .mapToLong(SegmentInfo::entries)
                .sum();
    }
}
