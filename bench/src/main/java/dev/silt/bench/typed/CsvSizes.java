package dev.silt.bench.typed;

import dev.silt.EventLog;
import dev.silt.bench.data.RealData;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Unit;
import dev.silt.bench.subject.DuckDb;
import dev.silt.reader.ReadOnlyLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** The room that real tables take as sealed streams and as Parquet. DuckDB's reading of the CSV files feeds both. */
record CsvSizes(DuckDb duckDb) {
    private static final String TABLE = "lines";
    private static final int BATCH_ROWS = 10_000;

    static List<Row> rows() {
        try (Stream<Path> files = Files.list(RealData.directory("csv"));
                DuckDb duckDb = DuckDb.open()) {
            return List.of(new CsvSizes(duckDb).measure(files.sorted().toList()));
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
            long silt = siltBytes();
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

    private long siltBytes() throws IOException, SQLException {
        try (Scratch directory = Scratch.create()) {
            write(directory.path());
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
                Check.same("row " + event.offset(), table.next(1), List.of(event.value()));
            }
            Check.equal("rows that were not stored", 0, table.next(1).size());
        }
    }
}
