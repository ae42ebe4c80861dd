package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.internal.Backup;
import dev.silt.ops.Progress;
import java.nio.file.Path;
import java.util.Map;

/** A log that grows and is trimmed, and is backed up to the same place after each round. */
final class Backups {
    private static final int ROUNDS = 3;
    private static final Path COPY = Path.of("/mnt/copy");
    private static final Tool BACKUP = (machine, storage) ->
            Backup.run(machine.directory(storage), machine.at(COPY).directory(storage), Progress.NONE);

    private final Map<String, Contents> source;
    private final Map<String, Contents> lastCopy;

    private Backups(Map<String, Contents> source, Map<String, Contents> lastCopy) {
        this.source = source;
        this.lastCopy = lastCopy;
    }

    static void run(Machine machine) {
        Map<String, Contents> lastCopy = Map.of();
        for (int round = 0; round < ROUNDS; round++) {
            Writer.undisturbed(machine, Step.growingALog(machine, true));
            Backups backups = new Backups(Contents.of(machine), lastCopy);
            machine.run()
                    .forbiddingWritesBelow(
                            machine.path(), () -> BACKUP.finishAfterFaults(machine, backups::afterCrash));
            lastCopy = backups.requireComplete(machine);
        }
    }

    private void afterCrash(Machine machine) {
        if (machine.oneIn(2)) {
            requirePrefix(Contents.of(machine.at(COPY)));
            machine.cutPowerOneIn(2);
        }
        BACKUP.finish(machine);
        requireComplete(machine);
    }

    /** A copy trims whole segments of its own, so it may start earlier than the log. */
    private void requirePrefix(Map<String, Contents> copy) {
        require(source.keySet().containsAll(copy.keySet()), "The copy has the streams %s", copy.keySet());
        source.forEach((name, original) -> {
            Contents found = copy.getOrDefault(name, Contents.EMPTY);
            Contents before = lastCopy.getOrDefault(name, Contents.EMPTY);
            long first = original.firstOffset();
            long end = found.endOffset();
            boolean isPrefix = end >= before.endOffset()
                    && end <= original.endOffset()
                    && found.between(first, end).equals(original.between(first, end))
                    && found.between(0, first).equals(before.between(found.firstOffset(), first));
            require(isPrefix, "The copy of '%s' has %s; it had %s, and the log has %s", name, found, before, original);
        });
    }

    private static boolean isComplete(Contents copy, Contents original) {
        return copy.endOffset() == original.endOffset()
                && copy.versions().equals(original.versions())
                && copy.checkpoints().equals(original.checkpoints());
    }

    private Map<String, Contents> requireComplete(Machine machine) {
        machine.cutPower();
        Map<String, Contents> copy = Contents.of(machine.at(COPY));
        requirePrefix(copy);
        source.forEach((name, original) -> require(
                copy.containsKey(name) && isComplete(copy.get(name), original),
                "The finished copy has %s, but the log has %s",
                copy,
                source));
        Oracle.requireNoDamage(machine.at(COPY));
        return copy;
    }
}
