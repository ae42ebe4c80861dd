package dev.silt.bench.files;

import dev.silt.EventLog;
import dev.silt.bench.files.TaxiFile.Totals;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.ChildJvm;
import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Settings;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.bench.harness.Unit;
import dev.silt.bench.subject.DuckDb;
import dev.silt.files.Import;
import dev.silt.reader.ReadOnlyLog;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.SegmentInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.openjdk.jmh.util.ListStatistics;

/** Loads a CSV file until it is durable and in columns. Silt does so twice in each new JVM. */
final class ImportProbe {
    private static final int COPIES = 20;
    private static final List<String> STREAMS = List.of("first", "second");

    private ImportProbe() {}

    static List<Row> rows(Settings settings) {
        try (Scratch directory = Scratch.create()) {
            TaxiFile file = TaxiFile.write(directory, COPIES);
            ListStatistics silt = new ListStatistics();
            ListStatistics warmSilt = new ListStatistics();
            ListStatistics duckDb = new ListStatistics();
            int runs = settings.pick(1, 3);
            for (int run = 0; run < runs; run++) {
                if (settings.includes("silt")) {
                    Figures seconds = siltSeconds(file);
                    silt.addValue(file.megabytes() / seconds.get("first"));
                    warmSilt.addValue(file.megabytes() / seconds.get("second"));
                }
                if (settings.includes("duckdb")) {
                    duckDb.addValue(file.megabytes() / duckDbSeconds(file));
                }
            }
            Row row = new Row("import-csv", Unit.MEGABYTES_PER_SECOND)
                    .target(1.2)
                    .note("%,d taxi trips in %.0f MB; the median of %d"
                            .formatted(file.totals().trips(), file.megabytes(), runs));
            addMedian(row, "silt", silt);
            addMedian(row, "duckdb", duckDb);
            Row warm = new Row("import-csv-warm", Unit.MEGABYTES_PER_SECOND).note("the second import in a JVM");
            addMedian(warm, "silt", warmSilt);
            addMedian(warm, "duckdb", duckDb);
            return List.of(row, warm);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void addMedian(Row row, String subject, ListStatistics rates) {
        if (rates.getN() > 0) {
            row.figure(subject, rates.getPercentile(50));
        }
    }

    private static Figures siltSeconds(TaxiFile file) {
        try (Scratch directory = Scratch.create()) {
            Figures figures = ChildJvm.withAllLibraries(ImportProbe.class).run(file.path(), directory.path());
            try (ReadOnlyLog log = ReadOnlyLog.open(directory.path())) {
                for (String name : STREAMS) {
                    ReadableStream stream = log.stream(name);
                    Check.same("Silt's totals", file.totals(), Totals.of(stream));
                    Check.equal("durable trips", file.totals().trips(), stream.durableOffset());
                    Check.equal("sealed trips", file.totals().trips(), sealedEntries(stream));
                }
            }
            return figures;
        }
    }

    private static long sealedEntries(ReadableStream stream) {
        return stream.segments().stream()
                .filter(segment -> segment.state() == SegmentInfo.State.SEALED)
                .mapToLong(SegmentInfo::entries)
                .sum();
    }

    private static double duckDbSeconds(TaxiFile file) throws SQLException {
        try (Scratch directory = Scratch.create();
                DuckDb duckDb = DuckDb.open();
                Statement statement = duckDb.connection().createStatement()) {
            Stopwatch watch = new Stopwatch();
            duckDb.execute("ATTACH %s AS stored"
                    .formatted(DuckDb.literal(directory.path().resolve("trips.duckdb"))));
            duckDb.execute("CREATE TABLE stored.trips AS FROM read_csv(%s)".formatted(DuckDb.literal(file.path())));
            duckDb.execute("CHECKPOINT stored");
            double seconds = watch.seconds();
            try (ResultSet sums = statement.executeQuery(
                    "SELECT count(*), sum(round(%s * 100))::BIGINT FROM stored.trips".formatted(TaxiFile.AMOUNT))) {
                sums.next();
                Check.same("DuckDB's totals", file.totals(), new Totals(sums.getLong(1), sums.getLong(2)));
            }
            return seconds;
        }
    }

    static void main(String[] args) {
        for (String name : STREAMS) {
            Stopwatch watch = new Stopwatch();
            try (EventLog log = EventLog.open(Path.of(args[1]))) {
                Import.from(Path.of(args[0])).into(log, name);
            }
            Figures.print(name, watch.seconds());
        }
    }
}
