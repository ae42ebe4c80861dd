package dev.silt.sim;

import static java.util.Comparator.comparingDouble;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Hands out consecutive seeds of some workloads, so that each gets its share of the crash states. */
final class Campaign {
    /** How far one workload has come. */
    static final class Share {
        final Workload workload;
        private final long firstSeed;
        private long seeds;
        private long states;

        private Share(Workload workload, long firstSeed) {
            this.workload = workload;
            this.firstSeed = firstSeed;
        }

        long takeSeed() {
            return firstSeed + seeds++;
        }

        void count(long checkedStates) {
            states += checkedStates;
        }

        @Override
        public String toString() {
            return "%s %,d from %,d seeds".formatted(workload, states, seeds);
        }
    }

    private final List<Share> shares;

    Campaign(long firstSeed, Workload... workloads) {
        shares = Arrays.stream(workloads)
                .map(workload -> new Share(workload, firstSeed))
                .toList();
    }

    Share furthestBehind(Predicate<Workload> among) {
        return shares.stream()
                .filter(share -> among.test(share.workload))
                .min(comparingDouble(share -> (double) share.states / share.workload.percent))
                .orElseThrow();
    }

    long states() {
        return shares.stream().mapToLong(share -> share.states).sum();
    }

    @Override
    public String toString() {
        return "%,d crash states %s".formatted(states(), shares);
    }
}
