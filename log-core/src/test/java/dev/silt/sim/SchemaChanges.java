package dev.silt.sim;

import dev.silt.sim.disk.Call;
import java.util.List;
import java.util.Set;

/** A writer dies while it changes a schema. The next one finds a version that may be only in the cache, and uses it. */
final class SchemaChanges {
    private static final int SYNCS_UP_TO_THE_CHANGE = 6;

    private SchemaChanges() {}

    static void run(Machine machine) {
        Writer.undisturbed(machine, List.of(Step.CREATE_TYPED_STREAM, Step.APPEND, Step.CLOSE_LOG));
        Fault death =
                new Fault(Fault.Kind.DEATH, Set.of(Call.SYNC), machine.random().nextInt(SYNCS_UP_TO_THE_CHANGE));
        new Writer(machine, Writer.randomOptions(machine), new SimProcess(machine, death, SimProcess.Probe.NONE))
                .live(List.of(Step.CHANGE_SCHEMA), () -> {});
        SimProcess next = new SimProcess(machine, Fault.NONE, new Crashes(machine, 1, Oracle::check));
        new Writer(machine, Writer.randomOptions(machine), next).live(List.of(Step.KEEP_SCHEMA, Step.APPEND), () -> {});
    }
}
