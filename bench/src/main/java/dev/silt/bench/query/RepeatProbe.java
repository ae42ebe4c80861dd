package dev.silt.bench.query;

import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.query.QueryCache;
import dev.silt.query.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.util.ListStatistics;

/** Adds 1% to the readings, round after round, and times the first query before and after each 1% is sealed. */
final class RepeatProbe {
    private static final int WARM_UP_ROUNDS = 2;
    private static final int ROUNDS = 5;
    private static final int WARM_UP_QUERIES = 100;

    private final Stores stores;
    private final long step;
    private final QueryCache cache = new QueryCache(256 << 20);
    private final Map<String, ListStatistics> seconds = new TreeMap<>();

    private RepeatProbe(Stores stores, long step) {
        this.stores = stores;
        this.step = step;
    }

    static void main(String[] args) throws IOException, SQLException {
        long rows = Long.parseLong(args[1]);
        try (Stores stores = Stores.open(Path.of(args[0]))) {
            new RepeatProbe(stores, rows / 100).run(new Readings(), rows);
        }
    }

    private void run(Readings readings, long rows) throws SQLException {
        for (int i = 0; i < WARM_UP_QUERIES; i++) {
            stores.askSilt(Readings.BY_STATION, cache);
        }
        for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
            if (round == WARM_UP_ROUNDS) {
                seconds.clear();
            }
            long from = rows + round * step;
            readings.append(stores.log(), from, from + step);
            stores.log().stream(readings.name()).sync();
            readings.append(stores.duckDb(), from, from + step);
            time("-unsealed");
            stores.log().stream(readings.name()).seal();
            stores.duckDb().execute("CHECKPOINT");
            time("");
        }
        seconds.forEach((name, times) -> Figures.print(name, times.getPercentile(50)));
    }

    private void time(String suffix) throws SQLException {
        Stopwatch silt = new Stopwatch();
        Result result = stores.askSilt(Readings.BY_STATION, cache);
        record("silt" + suffix, silt.seconds());
        Stopwatch duckDb = new Stopwatch();
        Answer expected = Answer.of(stores.duckDb(), Readings.BY_STATION);
        record("duckdb" + suffix, duckDb.seconds());
        Answer.of(result).requireSameAs(expected, Readings.BY_STATION);
        if (result.explanation().read() < step) {
            throw new IllegalStateException(
                    "The new rows were in the cache before they were timed: " + result.explanation());
        }
    }

    private void record(String name, double time) {
        seconds.computeIfAbsent(name, _ -> new ListStatistics()).addValue(time);
    }
}
