package dev.silt.bench.query;

import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.query.QueryCache;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.openjdk.jmh.util.ListStatistics;

/** Takes a directory of {@link Stores} and queries. Prints seconds as {@code silt0}, {@code duckdb0} and so on. */
final class QueryProbe {
    private static final double PHASE_SECONDS = 1;
    private static final int LEAST_RUNS = 3;

    private QueryProbe() {}

    static void main(String[] args) throws Exception {
        try (Stores stores = Stores.open(Path.of(args[0]))) {
            for (int i = 1; i < args.length; i++) {
                String sql = args[i];
                Answer expected = Answer.of(stores.duckDb(), sql);
                Figures.print(
                        "silt" + (i - 1),
                        seconds(sql, expected, () -> Answer.of(stores.askSilt(sql, QueryCache.none()))));
                Figures.print("duckdb" + (i - 1), seconds(sql, expected, () -> Answer.of(stores.duckDb(), sql)));
            }
        }
    }

    /** The median after a warm-up. */
    static double seconds(String sql, Answer expected, Callable<Answer> query) throws Exception {
        repeat(1, sql, expected, query);
        return repeat(LEAST_RUNS, sql, expected, query).getPercentile(50);
    }

    private static ListStatistics repeat(int leastRuns, String sql, Answer expected, Callable<Answer> query)
            throws Exception {
        ListStatistics seconds = new ListStatistics();
        for (Stopwatch phase = new Stopwatch(); seconds.getN() < leastRuns || phase.seconds() < PHASE_SECONDS; ) {
            Stopwatch watch = new Stopwatch();
            Answer answer = query.call();
            seconds.addValue(watch.seconds());
            answer.requireSameAs(expected, sql);
        }
        return seconds;
    }
}
