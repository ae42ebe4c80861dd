package dev.silt.bench.trade;

import static java.util.Objects.requireNonNull;

import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.LogOptions;
import dev.silt.TypedStream;
import dev.silt.bench.trade.Trade.Side;
import dev.silt.schema.Row;
import dev.silt.stream.ColumnScan;
import java.nio.file.Path;

/** A typed stream with Silt's defaults, but for returning when an append is written. Checksums are always on. */
final class SiltTrades implements TradeStore {
    private final EventLog log;
    private final TypedStream<Trade> stream;

    SiltTrades(Path directory) {
        log = EventLog.open(directory, LogOptions.defaults().withDurability(Durability.WRITTEN));
        stream = log.stream("trades", Trade.class);
    }

    @Override
    public void append(Trade trade) {
        stream.append(trade);
    }

    @Override
    public void seal() {
        stream.seal();
    }

    @Override
    public void replay(TradeTally tally) {
        stream.replay(0, tally);
    }

    @Override
    public void replayRows(TradeTally tally) {
        stream.raw().rows().replay(0, row -> tally.accept(toTrade(row)));
    }

    private static Trade toTrade(Row row) {
        return new Trade(
                (Long) requireNonNull(row.get(0)),
                (Long) requireNonNull(row.get(1)),
                (Integer) requireNonNull(row.get(2)),
                (Double) requireNonNull(row.get(3)),
                (String) requireNonNull(row.get(4)),
                Side.valueOf((String) requireNonNull(row.get(5))));
    }

    @Override
    public void scanNumbers(TradeTally tally) {
        ColumnScan batch = stream.columns(0, "id", "timeMicros", "quantity", "price");
        while (batch.next()) {
            addNumbers(batch, tally);
        }
    }

    private static void addNumbers(ColumnScan batch, TradeTally tally) {
        long[] ids = batch.column(0).longs();
        long[] times = batch.column(1).longs();
        long[] quantities = batch.column(2).longs();
        double[] prices = batch.column(3).doubles();
        for (int i = 0, count = batch.size(); i < count; i++) {
            tally.addNumbers(ids[i], times[i], quantities[i], prices[i]);
        }
    }

    @Override
    public void close() {
        log.close();
    }
}
