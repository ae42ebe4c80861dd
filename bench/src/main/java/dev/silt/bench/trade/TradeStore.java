package dev.silt.bench.trade;

import java.io.IOException;
import java.sql.SQLException;

/** One subject's store of trades, used by one thread. */
public interface TradeStore extends AutoCloseable {
    void append(Trade trade) throws Exception;

    /** Ends the appending, and leaves the store in its best shape for reading. */
    void seal() throws Exception;

    /** Hands every trade to the tally as a record, in order. */
    void replay(TradeTally tally) throws Exception;

    /** As {@link #replay}, but as a reader would that does not have the record's class. */
    default void replayRows(TradeTally tally) throws Exception {
        throw new UnsupportedOperationException("This store has no generic rows");
    }

    /** Hands the tally the four numeric fields, read in batches of columns. */
    default void scanNumbers(TradeTally tally) throws Exception {
        throw new UnsupportedOperationException("This store has no columns");
    }

    @Override
    void close() throws IOException, SQLException;
}
