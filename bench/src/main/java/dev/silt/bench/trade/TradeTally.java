package dev.silt.bench.trade;

import dev.silt.bench.harness.Check;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The consumer in every benchmark of trades: counts them, and sums something of each field. */
public final class TradeTally implements Consumer<Trade> {
    private long trades;
    private long numbers;
    private long labels;

    /** What reading the first {@code count} trades must come to. */
    public static TradeTally ofFirst(long count) {
        TradeTally tally = new TradeTally();
        LongStream.range(0, count).mapToObj(Trade::numbered).forEach(tally);
        return tally;
    }

    @Override
    public void accept(Trade trade) {
        addNumbers(trade.id(), trade.timeMicros(), trade.quantity(), trade.price());
        // Not the hash code, which would cost more for a store that makes a new string each time.
        labels += trade.symbol().length()
                + trade.symbol().charAt(0)
                + ((long) trade.side().code() << 24);
    }

    void addNumbers(long id, long timeMicros, long quantity, double price) {
        trades++;
        numbers += id + timeMicros + quantity + Double.doubleToRawLongBits(price);
    }

    public void checkLabels(TradeTally expected) {
        Check.equal("sum over the symbols and sides", expected.labels, labels);
    }

    public void checkNumbers(TradeTally expected) {
        Check.equal("trades read", expected.trades, trades);
        Check.equal("sum of the numeric fields", expected.numbers, numbers);
    }
}
