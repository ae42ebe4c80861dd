package dev.silt.sim;

import dev.silt.sim.disk.Call;
import java.util.List;
import java.util.Set;

/** A commit or a trim is cut off at a sync. What comes next finds it only in the cache, and builds on it. */
final class CutOffs {
    private static final int SYNCS = 8;
    private static final List<Step> CHANGES =
            List.of(Step.TRIM, Step.TRIM, Step.TRIM, Step.CONSUME, Step.RESET_CONSUMER, Step.DELETE_CONSUMER);

    private CutOffs() {}

    static void run(Machine machine) {
        List<Step> start = List.of(
                Step.APPEND_BATCH,
                Step.APPEND_BATCH,
                machine.any(CHANGES),
                Step.APPEND_BATCH,
                Step.APPEND_BATCH,
                Step.CLOSE_LOG);
        Writer.undisturbed(machine, start);
        Fault.Kind kind = machine.any(List.of(Fault.Kind.DEATH, Fault.Kind.ERROR));
        live(machine, new Fault(kind, Set.of(Call.SYNC), machine.random().nextInt(SYNCS)));
        live(machine, Fault.NONE);
        machine.cutPower();
        Crashes.once(machine, Oracle::check);
    }

    private static void live(Machine machine, Fault fault) {
        new Writer(machine, Writer.randomOptions(machine), new SimProcess(machine, fault, SimProcess.Probe.NONE))
                .live(List.of(machine.any(CHANGES), machine.any(CHANGES)), () -> {});
    }
}
