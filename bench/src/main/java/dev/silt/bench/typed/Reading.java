package dev.silt.bench.typed;

import dev.silt.bench.trade.TradeStore;
import dev.silt.bench.trade.TradeTally;

/** The forms in which trades are read back. */
public enum Reading {
    RECORDS("every field, as records"),
    ROWS("every field, as generic rows"),
    COLUMNS("the four numeric fields, as batches of columns");

    final String description;

    Reading(String description) {
        this.description = description;
    }

    void readAndCheck(TradeStore store, TradeTally expected) throws Exception {
        TradeTally tally = new TradeTally();
        switch (this) {
            case RECORDS -> store.replay(tally);
            case ROWS -> store.replayRows(tally);
            case COLUMNS -> store.scanNumbers(tally);
        }
        tally.checkNumbers(expected);
        if (this != COLUMNS) {
            tally.checkLabels(expected);
        }
    }
}
