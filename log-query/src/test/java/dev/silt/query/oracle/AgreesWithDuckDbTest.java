package dev.silt.query.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.LogOptions;
import dev.silt.expr.QueryException;
import dev.silt.query.Explanation;
import dev.silt.query.Query;
import dev.silt.query.QueryCache;
import dev.silt.query.Result;
import dev.silt.query.Sql;
import dev.silt.schema.Row;
import dev.silt.stream.ReadableStream;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dsilt.queries=5000} runs them all, and {@code -Dsilt.firstQuery} starts at another seed. */
class AgreesWithDuckDbTest {
    private static final int QUERIES = Integer.getInteger("silt.queries", 300);
    private static final int FIRST = Integer.getInteger("silt.firstQuery", 0);
    private static final int MAX_DIFFERENCES = 40;

    private record Setting(boolean skips, boolean caches) {
        void applyTo(Query query, QueryCache cache) {
            (skips ? query : query.withoutSkipping()).cache(caches ? cache : QueryCache.none());
        }
    }

    /** In this order, the third finds what the second has kept. */
    private static final List<Setting> SETTINGS = List.of(
            new Setting(true, false), new Setting(true, true), new Setting(false, true), new Setting(false, false));

    private final QueryCache cache = new QueryCache(32 << 20);
    private final List<String> differences = new ArrayList<>();
    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void randomQueriesOnRowsSealedAndMixedStreams(@TempDir Path directory) throws Exception {
        RandomEvents events = new RandomEvents(1);
        LogOptions options =
                LogOptions.defaults().withDurability(Durability.WRITTEN).withBackgroundSealing(false);
        try (EventLog log = EventLog.open(directory.resolve("log"), options);
                DuckDb duck = new DuckDb(events.table, directory.resolve("events.csv"))) {
            events.appendTo(log, "rows", _ -> false);
            events.appendTo(log, "sealed", _ -> true);
            events.appendTo(log, "mixed", segment -> segment < 2);
            List<? extends ReadableStream> streams =
                    log.streamNames().stream().map(log::stream).toList();
            for (int seed = FIRST; count("compared") < QUERIES && differences.size() < MAX_DIFFERENCES; seed++) {
                check(seed, duck, streams);
            }
        }
        System.out.println("Queries against DuckDB: " + counts);
        assertThat(String.join("\n", differences)).isEmpty();
        assertThat(count("compared")).isEqualTo(QUERIES);
        assertThat(count("with rows")).isGreaterThan(QUERIES * 2 / 3);
        assertThat(List.of("by segment", "by block", "by key", "aggregates", "values"))
                .allSatisfy(shortcut ->
                        assertThat(count("runs that saved " + shortcut)).isPositive());
    }

    /** A query that fails on either side is a difference, but for a sum that Silt must refuse. */
    private void check(int seed, DuckDb duck, List<? extends ReadableStream> streams) {
        RandomQuery query = new RandomQuery(seed);
        String place = "DuckDB";
        try {
            List<List<Object>> expected = duck.query(query.sqlWithTiesBroken());
            boolean overflows = expected.stream()
                    .flatMap(List::stream)
                    .anyMatch(value -> value instanceof BigInteger sum && sum.bitLength() >= Long.SIZE);
            for (ReadableStream stream : streams) {
                place = "parsing";
                Query silt = Sql.parse(_ -> stream, query.sql());
                for (Setting setting : settingsFor(stream, seed)) {
                    place = stream.name() + ", " + setting;
                    setting.applyTo(silt, cache);
                    if (overflows) {
                        assertThatThrownBy(silt::run)
                                .isInstanceOf(QueryException.class)
                                .hasMessageContaining("64 bits");
                    } else {
                        compare(expected, silt.run(), query.closeness);
                    }
                }
            }
            add(overflows ? "refused as too large" : "compared", 1);
            add("with rows", overflows ? 0 : expected.size());
        } catch (SQLException | RuntimeException | AssertionError e) {
            differences.add("Seed " + seed + " (" + place + "): " + e + "\n    " + query.sql());
        }
    }

    /** Both matter most in sealed segments. The other streams, which take longer, get each setting in turn. */
    private static List<Setting> settingsFor(ReadableStream stream, int seed) {
        return stream.name().equals("sealed") ? SETTINGS : List.of(SETTINGS.get(seed % SETTINGS.size()));
    }

    private void compare(List<List<Object>> expected, Result result, List<Closeness> closeness) {
        for (int i = 0; i < Math.min(expected.size(), result.rows().size()); i++) {
            Row row = result.rows().get(i);
            for (int column = 0; column < closeness.size(); column++) {
                if (!closeness.get(column).holds(expected.get(i).get(column), row.get(column))) {
                    throw new AssertionError("c" + column + " of row " + i + ": " + row + ", not " + expected.get(i));
                }
            }
        }
        if (result.rows().size() != expected.size() || result.columns().size() != closeness.size()) {
            throw new AssertionError(
                    result.rows().size() + " rows of " + result.columns() + ", not " + expected.size());
        }
        Explanation how = result.explanation();
        add("runs that saved by segment", how.skippedBySegment());
        add("runs that saved by block", how.skippedByBlock());
        add("runs that saved by key", how.skippedByKey());
        add("runs that saved aggregates", how.reusedAggregates());
        add("runs that saved values", how.reusedValues());
    }

    /** Counts one if there is any. */
    private void add(String what, long amount) {
        counts.merge(what, Long.signum(amount), Integer::sum);
    }

    private int count(String what) {
        return counts.getOrDefault(what, 0);
    }
}
