package dev.silt.bench.query;

import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.query.QueryCache;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.openjdk.jmh.util.ListStatistics;

/** Takes a directory of {@link Stores} and queries. Prints seconds as {@code silt0}, {@code duckdb0} and so on. */
final class QueryProbe {
    /** Only Silt has code to compile. DuckDB is warm after the run that gives the expected answer. */
    private static final double WARM_UP_SECONDS = 1.5;

    private static final double TIMED_SECONDS = 0.5;
    private static final int LEAST_RUNS = 3;

    private QueryProbe() {}

    static void main(String[] args) throws Exception {
        try (Stores stores = Stores.open(Path.of(args[0]))) {
            for (int i = 1; i < args.length; i++) {
                String sql = args[i];
                Answer expected = Answer.of(stores.duckDb(), sql);
                Callable<Answer> silt = () -> Answer.of(stores.askSilt(sql, QueryCache.none()));
                repeat(1, WARM_UP_SECONDS, sql, expected, silt);
                Figures.print("silt" + (i - 1), seconds(sql, expected, silt));
                Figures.print("duckdb" + (i - 1), seconds(sql, expected, () -> Answer.of(stores.duckDb(), sql)));
            }
        }
    }

    static double seconds(String sql, Answer expected, Callable<Answer> query) throws Exception {
        return repeat(LEAST_RUNS, TIMED_SECONDS, sql, expected, query).getPercentile(50);
    }

    private static ListStatistics repeat(
            int leastRuns, double leastSeconds, String sql, Answer expected, Callable<Answer> query) throws Exception {
        ListStatistics seconds = new ListStatistics();
        for (Stopwatch phase = new Stopwatch(); seconds.getN() < leastRuns || phase.seconds() < leastSeconds; ) {
            Stopwatch watch = new Stopwatch();
            Answer answer = query.call();
            seconds.addValue(watch.seconds());
            answer.requireSameAs(expected, sql);
        }
        return seconds;
    }
}
