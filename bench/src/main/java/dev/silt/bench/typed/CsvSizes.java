package dev.silt.bench.typed;

import dev.silt.EventLog;
import dev.silt.bench.data.RealData;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Unit;
import dev.silt.bench.subject.DuckDb;
import dev.silt.files.Import;
import dev.silt.reader.ReadOnlyLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The room that real tables take as sealed streams and as Parquet. */
public final class CsvSizes {
    private static final String TABLE = "lines";
    private static final int BATCH_ROWS = 10_000;

    private final DuckDb duckDb;
    private final boolean throughImporter;

    private CsvSizes(DuckDb duckDb, boolean throughImporter) {
        this.duckDb = duckDb;
        this.throughImporter = throughImporter;
    }

    /** DuckDB's reading of the CSV files feeds both. */
    static List<Row> appended() {
        return rows(false);
    }

    /** Silt reads the files itself, with no options. */
    public static List<Row> imported() {
        return rows(true);
    }

    private static List<Row> rows(boolean throughImporter) {
        try (Stream<Path> files = Files.list(RealData.directory("csv"));
                DuckDb duckDb = DuckDb.open()) {
            return List.of(
                    new CsvSizes(duckDb, throughImporter).measure(files.sorted().toList()));
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Row measure(List<Path> files) throws IOException, SQLException {
        Row row = new Row("size", Unit.MEGABYTES).target(1).note("the length of every file of each closed log");
        long siltTotal = 0;
        long parquetTotal = 0;
        for (Path file : files) {
            duckDb.execute("CREATE OR REPLACE TABLE %s AS FROM read_csv(%s, nullstr = ['NA', ''], sample_size = -1)"
                    .formatted(TABLE, DuckDb.literal(file)));
            long silt = siltBytes(file);
            long parquet = parquetBytes();
            row.note("%s: silt %,d B, parquet %,d B".formatted(file.getFileName(), silt, parquet));
            siltTotal += silt;
            parquetTotal += parquet;
        }
        return row.silt(siltTotal / 1e6).figure("parquet", parquetTotal / 1e6);
    }

    private long parquetBytes() throws IOException, SQLException {
        try (Scratch directory = Scratch.create()) {
            duckDb.writeParquet(TABLE, directory.path().resolve("lines.parquet"), "zstd");
            return directory.fileBytes();
        }
    }

    private long siltBytes(Path file) throws IOException, SQLException {
        try (Scratch directory = Scratch.create()) {
            if (throughImporter) {
                try (EventLog log = EventLog.open(directory.path())) {
                    Import.from(file).into(log, TABLE);
                }
            } else {
                write(directory.path());
            }
            check(directory.path());
            return directory.fileBytes();
        }
    }

    private void write(Path directory) throws SQLException {
        try (EventLog log = EventLog.open(directory);
                DuckTable table = new DuckTable(duckDb, TABLE)) {
            var stream = log.stream(TABLE, table.schema());
            for (var batch = table.next(BATCH_ROWS); !batch.isEmpty(); batch = table.next(BATCH_ROWS)) {
                stream.appendAll(batch);
            }
            stream.seal();
        }
    }

    private void check(Path directory) throws SQLException {
        try (ReadOnlyLog log = ReadOnlyLog.open(directory);
                DuckTable table = new DuckTable(duckDb, TABLE);
                var stored = log.stream(TABLE).rows().reader()) {
            for (var event : stored) {
                var expected = table.next(1);
                if (throughImporter && !expected.isEmpty()) {
                    for (int i = 0; i < expected.getFirst().names().size(); i++) {
                        Check.same(
                                "row " + event.offset(),
                                plain(expected.getFirst().get(i)),
                                plain(event.value().get(i)));
                    }
                } else {
                    Check.same("row " + event.offset(), expected, List.of(event.value()));
                }
            }
            Check.equal("rows that were not stored", 0, table.next(1).size());
        }
    }

    /** The two may choose other types for a number, and Silt keeps as text what DuckDB is told to read as null. */
    private static Object plain(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case String text when text.equals("NA") -> "";
            case Number number -> number.doubleValue();
            default -> value;
        };
    }
}
