package dev.silt.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Shows that the simulation bites. If this fails, either a sync is needless or no workload depends on it yet. */
class DroppedSyncTest {
    private static final long MAX_STATES = 150_000;

    /** Seeds that are tried first, only to save time. Each run leaves those that caught something in the build directory. */
    private static final Path HINTS = Path.of("src/test/resources/dropped-sync-seeds.txt");

    private final Set<String> usefulSeeds = new LinkedHashSet<>();
    private final Set<String> linesNotReached = SyncCalls.lines();
    private final Set<SyncSite> notCaught = new LinkedHashSet<>();
    private final Set<SyncSite> caught = new HashSet<>();
    private final Map<Workload, Set<SyncSite>> reached = new EnumMap<>(Workload.class);

    @Test
    @Timeout(value = 8, unit = TimeUnit.MINUTES)
    void droppingAnyOneSyncBreaksAPromise() throws IOException {
        assertThat(linesNotReached).isNotEmpty();
        for (String hint : Files.readAllLines(HINTS)) {
            int colon = hint.indexOf(':');
            tryDropping(Workload.valueOf(hint.substring(0, colon)), Long.parseLong(hint.substring(colon + 1)));
        }
        // Failing each call in turn reaches no other syncs, and takes long to repeat.
        Campaign campaign = new Campaign(
                1,
                Workload.LIVES,
                Workload.SCHEMA_CHANGES,
                Workload.RECOVERIES,
                Workload.BACKUPS,
                Workload.REPAIRS,
                Workload.TABLES,
                Workload.LOADS,
                Workload.STORE_LIVES,
                Workload.STORE_CUT_OFFS,
                Workload.STORE_BACKUPS,
                Workload.STORE_REPAIRS);
        while (!(linesNotReached.isEmpty() && notCaught.isEmpty()) && campaign.states() < MAX_STATES) {
            Campaign.Share share = campaign.furthestBehind(this::mayShowMore);
            share.count(tryDropping(share.workload, share.takeSeed()));
        }
        Files.write(Path.of("target").resolve(HINTS.getFileName()), usefulSeeds);
        System.out.printf("Caught the omission of %d syncs within %s%n", caught.size(), campaign);
        assertThat(linesNotReached).as("syncs that no workload reaches").isEmpty();
        assertThat(notCaught).as("syncs that can be dropped with no harm").isEmpty();
    }

    /** Once every line has been reached, only the workloads that pass a sync which is left go on. */
    private boolean mayShowMore(Workload workload) {
        return !linesNotReached.isEmpty() || !Collections.disjoint(reached.getOrDefault(workload, Set.of()), notCaught);
    }

    /** Most seeds show nothing, so all syncs that are left are dropped together first, and only then each alone. */
    private long tryDropping(Workload workload, long seed) {
        Set<SyncSite> dropped = new LinkedHashSet<>();
        OptionalLong states = statesSurvived(workload, seed, site -> {
            if (!caught.contains(site)) {
                dropped.add(site);
            }
            return dropped.contains(site);
        });
        dropped.forEach(site -> site.lines().forEach(linesNotReached::remove));
        notCaught.addAll(dropped);
        reached.computeIfAbsent(workload, _ -> new HashSet<>()).addAll(dropped);
        if (states.isPresent()) {
            return states.getAsLong();
        }
        // It must be the omission that fails the seed.
        long statesWithEverySync = Run.of(workload, seed).states();
        for (SyncSite site : dropped) {
            if (statesSurvived(workload, seed, site::equals).isEmpty()) {
                notCaught.remove(site);
                caught.add(site);
                usefulSeeds.add(workload + ":" + seed);
            }
        }
        return statesWithEverySync;
    }

    private static OptionalLong statesSurvived(Workload workload, long seed, Predicate<SyncSite> drops) {
        try {
            return OptionalLong.of(
                    Run.of(workload, seed, () -> drops.test(SyncSite.current())).states());
        } catch (Violation e) {
            return OptionalLong.empty();
        }
    }
}
