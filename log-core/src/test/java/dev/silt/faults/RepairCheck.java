package dev.silt.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.Access;
import dev.silt.Disk;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.LogTools;
import dev.silt.Samples;
import dev.silt.TypedOrders;
import dev.silt.ops.LostOffsets;
import dev.silt.ops.RepairPlan;
import dev.silt.stream.Entry;
import dev.silt.stream.LostEntriesException;
import dev.silt.stream.ReadableStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Repairs a harmed {@link SmallLog}, and checks all that a repair promises. */
record RepairCheck(SmallLog log, List<Harm> harms) {
    void run() throws IOException {
        Set<Long> readable = DamagedRead.check(log, Access.READ_ONLY_LOG);
        Map<Path, String> damaged = Disk.snapshot(log.directory());
        RepairPlan plan = LogTools.planRepair(log.directory());
        assertThat(Disk.snapshot(log.directory())).as("files after planning").isEqualTo(damaged);

        RepairPlan done = LogTools.repair(log.directory());

        assertThat(done.lost()).isEqualTo(plan.lost());
        assertThat(LogTools.verify(log.directory()).damage()).isEmpty();
        assertKeptAside(damaged, done.keptIn());
        for (Access access : Access.values()) {
            log.read(access, stream -> assertRightOrLost(stream, readable, done.lost()));
        }
        assertAppendsGoOn();
    }

    /** A row index holds nothing that the rows do not. */
    private void assertKeptAside(Map<Path, String> damaged, Path keptIn) throws IOException {
        for (Harm harm : harms) {
            boolean isRowIndex = harm.file().getFileName().toString().matches("\\d+\\.idx");
            if (!(harm instanceof Harm.Deletion) && !isRowIndex) {
                assertThat(Disk.snapshot(keptIn)).as("kept of %s", harm).containsValue(damaged.get(harm.file()));
            }
        }
    }

    private void assertRightOrLost(ReadableStream stream, Set<Long> readable, List<LostOffsets> lost) {
        assertThat(stream.firstOffset()).isZero();
        assertThat(stream.endOffset()).isEqualTo(log.entries().size());
        for (Entry entry : log.entries()) {
            long offset = entry.offset();
            if (lost.stream().anyMatch(range -> range.firstOffset() <= offset && offset < range.endOffset())) {
                assertThat(readable).as("readable before the repair").doesNotContain(offset);
                assertThatThrownBy(() -> stream.get(offset)).isInstanceOf(LostEntriesException.class);
            } else {
                assertThat(stream.get(offset)).contains(entry);
                if (log.content() instanceof TypedOrders orders) {
                    assertThat(stream.rows().get(offset)).contains(orders.row(offset));
                }
            }
        }
    }

    private void assertAppendsGoOn() {
        try (EventLog repaired = EventLog.open(log.directory(), Samples.BY_HAND)) {
            EventStream stream = repaired.stream(SmallLog.STREAM);
            Entry next = log.content()
                    .append(repaired, SmallLog.STREAM, log.entries().size());
            stream.seal();
            assertThat(stream.get(next.offset())).contains(next);
        }
    }
}
