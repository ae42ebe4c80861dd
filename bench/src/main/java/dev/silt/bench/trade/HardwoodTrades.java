package dev.silt.bench.trade;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnProjection;
import dev.silt.bench.subject.DuckDb;
import dev.silt.bench.trade.Trade.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.duckdb.DuckDBAppender;

/** Uncompressed Parquet without checksums, written by DuckDB and read by Hardwood on all cores. */
final class HardwoodTrades implements TradeStore {
    private static final ColumnProjection NUMBERS = ColumnProjection.columns("id", "timeMicros", "quantity", "price");

    private final Path file;
    private final DuckDb duckDb = DuckDb.open();
    private final DuckDBAppender appender;
    private final HardwoodContext context = HardwoodContext.create();

    HardwoodTrades(Path directory) throws SQLException {
        file = directory.resolve("trades.parquet");
        duckDb.execute("CREATE TABLE trades "
                + "(id BIGINT, timeMicros BIGINT, quantity INTEGER, price DOUBLE, symbol VARCHAR, side INTEGER)");
        appender = duckDb.connection().createAppender("trades");
    }

    @Override
    public void append(Trade trade) throws SQLException {
        appender.beginRow()
                .append(trade.id())
                .append(trade.timeMicros())
                .append(trade.quantity())
                .append(trade.price())
                .append(trade.symbol())
                .append(trade.side().code())
                .endRow();
    }

    @Override
    public void seal() throws SQLException {
        appender.close();
        duckDb.writeParquet("trades", file, "uncompressed");
    }

    /** The row reader makes records faster than the column readers do. */
    @Override
    public void replay(TradeTally tally) throws IOException {
        try (ParquetFileReader parquet = open();
                RowReader row = parquet.rowReader()) {
            while (row.hasNext()) {
                row.next();
                tally.accept(new Trade(
                        row.getLong(0),
                        row.getLong(1),
                        row.getInt(2),
                        row.getDouble(3),
                        row.getString(4),
                        Side.of(row.getInt(5))));
            }
        }
    }

    @Override
    public void replayRows(TradeTally tally) throws IOException {
        replay(tally);
    }

    @Override
    public void scanNumbers(TradeTally tally) throws IOException {
        try (ParquetFileReader parquet = open();
                ColumnReaders batch = parquet.columnReaders(NUMBERS)) {
            while (batch.nextBatch()) {
                addNumbers(batch, tally);
            }
        }
    }

    private ParquetFileReader open() throws IOException {
        return ParquetFileReader.open(InputFile.of(file), context);
    }

    private static void addNumbers(ColumnReaders batch, TradeTally tally) {
        long[] ids = batch.getColumnReader(0).getLongs();
        long[] times = batch.getColumnReader(1).getLongs();
        int[] quantities = batch.getColumnReader(2).getInts();
        double[] prices = batch.getColumnReader(3).getDoubles();
        for (int i = 0, count = batch.getRecordCount(); i < count; i++) {
            tally.addNumbers(ids[i], times[i], quantities[i], prices[i]);
        }
    }

    @Override
    public void close() throws SQLException {
        context.close();
        duckDb.close();
    }
}
