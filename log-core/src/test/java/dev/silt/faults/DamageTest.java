package dev.silt.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.silt.Access;
import dev.silt.LogTools;
import dev.silt.PlainBytes;
import dev.silt.StreamFixture;
import dev.silt.TypedOrders;
import dev.silt.index.internal.StreamFiles;
import dev.silt.ops.Damage;
import dev.silt.reader.internal.HeadFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Harms each file of a {@link SmallLog} in each way. A new kind of stream adds its content to {@link #contents}. */
@ParameterizedClass
@MethodSource("contents")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class DamageTest {
    private static final int REPAIRS = Integer.getInteger("silt.repairs", 90);

    @Parameter
    StreamFixture.Content content;

    private final Random random = Seed.random();
    private SmallLog log;

    static List<StreamFixture.Content> contents() {
        return List.of(new PlainBytes(), new TypedOrders(SmallLog.SCHEMA_CHANGE));
    }

    @BeforeEach
    void writeTheLog(@TempDir(factory = InMemory.class) Path directory) throws IOException {
        log = new SmallLog(directory, content);
    }

    @Test
    void flippedBit() throws IOException {
        checkEach(Harm.flips(log, random));
    }

    @Test
    void truncatedFile() throws IOException {
        checkEach(Harm.truncations(log, random));
    }

    @Test
    void zeroedBlock() throws IOException {
        checkEach(Harm.zeroings(log));
    }

    @Test
    void deletedFileOrSealedDirectory() throws IOException {
        checkEach(Harm.deletions(log));
    }

    @Test
    void repairOfOneToThreeHarmedFilesSavesAllThatCouldBeRead() throws IOException {
        List<List<Harm>> kinds = List.of(
                Harm.flips(log, random), Harm.truncations(log, random), Harm.zeroings(log), Harm.deletions(log));
        for (int round = 0; round < REPAIRS; round++) {
            List<Harm> harms = new ArrayList<>();
            while (harms.size() <= round % 3) {
                Harm harm = anyOf(anyOf(kinds));
                if (!harm.isHarmless(log)
                        && harms.stream().noneMatch(other -> clash(harm, other) || clash(other, harm))) {
                    harms.add(harm);
                }
            }
            with(harms, () -> new RepairCheck(log, harms).run());
        }
    }

    private void checkEach(List<Harm> harms) throws IOException {
        assertThat(DamagedRead.check(log, Access.EVENT_LOG)).hasSameSizeAs(log.entries());
        assertThat(LogTools.verify(log.directory()).damage()).isEmpty();
        for (Harm harm : harms) {
            with(List.of(harm), () -> {
                assertVerifyNames(harm);
                // The writer last, since it rebuilds indexes.
                DamagedRead.check(log, Access.READ_ONLY_LOG);
                DamagedRead.check(log, Access.EVENT_LOG);
            });
        }
        System.out.printf(
                "%d cases of %s%n", harms.size(), harms.getFirst().getClass().getSimpleName());
    }

    private void assertVerifyNames(Harm harm) {
        List<Damage> found = LogTools.verify(log.directory()).damage();
        if (!harm.isHarmless(log)) {
            assertThat(found).anyMatch(damage -> damage.file().equals(harm.file()));
        }
    }

    private void with(List<Harm> harms, Executable check) throws IOException {
        for (Harm harm : harms) {
            harm.inflict();
        }
        assertDoesNotThrow(check, harms::toString);
        log.restore();
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean clash(Harm one, Harm other) {
        return one.file().startsWith(other.file()) || hidesALostEnd(one, other) || takeTheSchemas(one, other);
    }

    /** {@link TypedRepairTest} has this case. */
    private boolean takeTheSchemas(Harm one, Harm other) {
        StreamFiles files = Crash.files(log.directory());
        return one.file().equals(files.descriptor()) && other.file().equals(files.schemaCopy());
    }

    /** With no recent slot of the head left, nothing tells that the stream once started earlier or ended later. */
    private boolean hidesALostEnd(Harm one, Harm other) {
        StreamFiles files = Crash.files(log.directory());
        boolean takesTheSlots = switch (one) {
            case Harm.Flip _ -> false;
            case Harm.Truncation cut -> cut.length() < 2 * HeadFile.LIVE_SLOT;
            case Harm.Zeroing block -> block.length() == HeadFile.BYTES;
            case Harm.Deletion _ -> true;
        };
        boolean isAtAnEnd =
                other.file().equals(log.activeRows()) || other.file().equals(files.sealed(0));
        return one.file().equals(files.head()) && takesTheSlots && isAtAnEnd;
    }
}
