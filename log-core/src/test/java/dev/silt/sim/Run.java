package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.sim.disk.Call;
import dev.silt.sim.disk.Interceptor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** One workload under one seed: what has happened so far, and how to make it happen again. */
final class Run {
    static final String REPLAY_PROPERTY = "silt.sim.replay";
    private static final int EVENTS_SHOWN = Integer.getInteger("silt.sim.events", 120);
    private static final Logger WARNINGS = Logger.getLogger("dev.silt");

    private record Change(Call call, Path path) {
        @Override
        public String toString() {
            return "    " + call + " " + path;
        }
    }

    private final Workload workload;
    private final long seed;
    private final BooleanSupplier dropsSync;
    private final List<Object> events = new ArrayList<>();
    private int fingerprint;
    private Path untouchable;
    private long writes;
    private long states;

    private Run(Workload workload, long seed, BooleanSupplier dropsSync) {
        this.workload = workload;
        this.seed = seed;
        this.dropsSync = dropsSync;
    }

    static Run of(Workload workload, long seed) {
        return of(workload, seed, () -> false);
    }

    /** Runs the workload to its end, or throws a {@link Violation}. */
    static Run of(Workload workload, long seed, BooleanSupplier dropsSync) {
        Run run = new Run(workload, seed, dropsSync);
        Level level = WARNINGS.getLevel();
        WARNINGS.setLevel(Level.OFF);
        try {
            workload.runOn(Machine.empty(run));
            return run;
        } catch (RuntimeException | AssertionError e) {
            throw new Violation(run.report(e), e);
        } finally {
            WARNINGS.setLevel(level);
        }
    }

    private String report(Throwable failure) {
        return """
                %s failed with seed %d: %s
                Replay: mvn test -pl log-core -am -Dtest=CrashTest -Dsurefire.failIfNoSpecifiedTests=false -D%s=%s:%d
                The last events:
                %s""".formatted(workload, seed, failure.getMessage(), REPLAY_PROPERTY, workload, seed, lastEvents());
    }

    private String lastEvents() {
        return events.stream()
                .skip(Math.max(0, events.size() - EVENTS_SHOWN))
                .map(String::valueOf)
                .collect(Collectors.joining("\n"));
    }

    Interceptor watching(Interceptor process) {
        return (call, path) -> {
            Interceptor.Outcome outcome = process.before(call, path);
            if (call.writes() || call == Call.SYNC) {
                note(new Change(call, path));
            }
            if (call.writes()) {
                writes++;
                require(untouchable == null || !path.startsWith(untouchable), "%s %s is not allowed", call, path);
            }
            boolean dropped = call == Call.SYNC && outcome == Interceptor.Outcome.SUCCEED && dropsSync.getAsBoolean();
            return dropped ? Interceptor.Outcome.SKIP : outcome;
        };
    }

    void forbiddingWritesBelow(Path directory, Runnable code) {
        untouchable = directory;
        code.run();
        untouchable = null;
    }

    void note(Object event) {
        events.add(event);
        fingerprint = 31 * fingerprint + event.hashCode();
    }

    /** Runs something on a copy of a machine. If all goes well, it has no part in the story of a later failure. */
    void aside(Runnable branch) {
        int before = events.size();
        branch.run();
        events.subList(before, events.size()).clear();
    }

    void checkState(Runnable check) {
        aside(() -> {
            note("crash");
            check.run();
        });
        states++;
    }

    boolean usesStore() {
        return workload.usesStore();
    }

    long seed() {
        return seed;
    }

    /** The calls of all processes that changed something. */
    long writes() {
        return writes;
    }

    /** The crash states that were checked. */
    long states() {
        return states;
    }

    /** Stands for all events, also those aside. */
    int fingerprint() {
        return fingerprint;
    }
}
