package dev.silt.sim;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * For a long run, add {@code -Dsilt.sim.states=1000000 -Djunit.jupiter.execution.timeout.mode=disabled}. It starts at
 * seed 0, or at {@code silt.sim.firstSeed}.
 */
class CrashTest {
    private static final long MIN_STATES = 10_000;
    private static final long STATES = Long.getLong("silt.sim.states", 2 * MIN_STATES);
    private static final long FIRST_SEED = Long.getLong("silt.sim.firstSeed", 0);

    @Test
    @DisabledIfSystemProperty(named = Run.REPLAY_PROPERTY, matches = ".+")
    void noCrashOrFailingCallBreaksAPromise() {
        long start = System.nanoTime();
        Campaign campaign = new Campaign(FIRST_SEED, Workload.values());
        while (campaign.states() < STATES) {
            Campaign.Share share = campaign.furthestBehind(_ -> true);
            long states = Run.of(share.workload, share.takeSeed()).states();
            assertThat(states).as("states checked by %s", share).isPositive();
            share.count(states);
        }
        System.out.printf("Checked %s in %.1f s%n", campaign, (System.nanoTime() - start) / 1e9);
        assertThat(campaign.states()).isGreaterThanOrEqualTo(MIN_STATES);
    }

    @Test
    @DisabledIfSystemProperty(named = Run.REPLAY_PROPERTY, matches = ".+")
    void aSeedDecidesAllThatHappens() {
        for (long seed = 1; seed <= 5; seed++) {
            assertThat(Run.of(Workload.LIVES, seed).fingerprint())
                    .isEqualTo(Run.of(Workload.LIVES, seed).fingerprint())
                    .isNotEqualTo(Run.of(Workload.LIVES, -seed).fingerprint());
        }
    }

    @Test
    @EnabledIfSystemProperty(named = Run.REPLAY_PROPERTY, matches = ".+")
    void theReplayedSeedBreaksNoPromise() {
        String[] workloadAndSeed = System.getProperty(Run.REPLAY_PROPERTY).split(":", 2);
        Run.of(Workload.valueOf(workloadAndSeed[0]), Long.parseLong(workloadAndSeed[1]));
    }
}
