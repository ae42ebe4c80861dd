package dev.silt.bench.query;

import static java.util.stream.Collectors.joining;

import dev.silt.BulkLoad;
import dev.silt.EventLog;
import dev.silt.bench.data.RealData;
import dev.silt.bench.subject.DuckDb;
import dev.silt.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The temperatures of the One Billion Row Challenge. A row's hash picks its station and its distance from the mean. */
final class Readings implements Dataset {
    static final String BY_STATION = "SELECT station, min(temperature), avg(temperature), max(temperature) "
            + "FROM readings GROUP BY station ORDER BY station";
    static final String WARM = "SELECT count(*), sum(temperature) FROM readings WHERE temperature > 18.0";
    private static final int DRAWS = 1 << 16;

    record Reading(String station, double temperature) {}

    private final List<String> stations;
    private final int[] meanTenths;
    private final int[] drawTenths;

    Readings() throws IOException {
        List<String[]> lines = Files.readAllLines(RealData.directory("1brc").resolve("stations-413.csv")).stream()
                .map(line -> line.split(";", 2))
                .sorted((a, b) -> a[0].compareTo(b[0]))
                .toList();
        stations = lines.stream().map(line -> line[0]).toList();
        meanTenths = lines.stream()
                .mapToInt(line -> tenths(Double.parseDouble(line[1])))
                .toArray();
        Random random = new Random(1);
        drawTenths = IntStream.generate(() -> tenths(random.nextGaussian(0, 10)))
                .limit(DRAWS)
                .toArray();
    }

    private static int tenths(double degrees) {
        return (int) Math.round(degrees * 10);
    }

    @Override
    public String name() {
        return "readings";
    }

    @Override
    public void load(EventLog log, long rows) {
        char[][] names = stations.stream().map(String::toCharArray).toArray(char[][]::new);
        try (BulkLoad load = log.load(name(), Schema.of(Reading.class))) {
            for (long row = 0; row < rows; row++) {
                long hash = Dataset.hash(row);
                int station = station(hash);
                load.setText(0, names[station], 0, names[station].length)
                        .setDouble(1, temperature(station, hash))
                        .endRow();
            }
            load.commit();
        }
    }

    void append(EventLog log, long from, long until) {
        log.stream(name(), Reading.class)
                .appendAll(LongStream.range(from, until)
                        .map(Dataset::hash)
                        .mapToObj(hash -> new Reading(stations.get(station(hash)), temperature(station(hash), hash)))
                        .toList());
    }

    private int station(long hash) {
        return (int) (((hash >>> 32) * meanTenths.length) >>> 32);
    }

    private double temperature(int station, long hash) {
        return (meanTenths[station] + drawTenths[(int) hash & (DRAWS - 1)]) / 10.0;
    }

    @Override
    public void load(DuckDb duckDb, long rows) throws SQLException {
        duckDb.execute("CREATE TYPE station AS ENUM (%s)"
                .formatted(stations.stream().map(DuckDb::literal).collect(joining(", "))));
        duckDb.execute("CREATE TABLE readings (station station NOT NULL, temperature DOUBLE NOT NULL)");
        append(duckDb, 0, rows);
    }

    void append(DuckDb duckDb, long from, long until) throws SQLException {
        duckDb.execute("""
                CREATE OR REPLACE TEMP TABLE means AS SELECT unnest(range(%d)) AS id,
                    unnest(enum_range(NULL::station))::station AS name, unnest('%s'::INT[]) AS tenths
                """.formatted(meanTenths.length, Arrays.toString(meanTenths)));
        duckDb.execute("""
                CREATE OR REPLACE TEMP TABLE draws AS SELECT unnest(range(%d)) AS id, unnest('%s'::INT[]) AS tenths
                """.formatted(DRAWS, Arrays.toString(drawTenths)));
        duckDb.execute("""
                INSERT INTO readings
                SELECT name, (means.tenths + draws.tenths)::DOUBLE / 10 FROM range(%d, %d) rows(i)
                JOIN means ON means.id = (hash(i) >> 32)::BIGINT * %d >> 32
                JOIN draws ON draws.id = (hash(i) & %d)::BIGINT
                """.formatted(from, until, meanTenths.length, DRAWS - 1));
    }
}
