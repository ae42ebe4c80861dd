package dev.silt.formats.internal.csv;

import static java.util.Objects.requireNonNull;

import dev.silt.formats.internal.InputFile;
import dev.silt.formats.internal.RowSink;
import dev.silt.schema.Scalar;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pass that hands rows to a sink, and stops at the first cell that does not fit its column's plan. */
final class Copy extends RowScan {
    private final List<ColumnPlan> plans;
    private final CellReader[] readers;
    private final boolean[] blank;
    private final boolean quotesMarkText;
    private final RowSink sink;
    private @Nullable String misfit;

    Copy(InputFile file, Dialect dialect, List<ColumnPlan> plans, RowSink sink) {
        super(file, dialect);
        this.plans = plans;
        this.sink = sink;
        quotesMarkText = dialect.quotesMarkText();
        readers = plans.stream().map(ColumnPlan::newReader).toArray(CellReader[]::new);
        blank = new boolean[readers.length];
        IntStream.range(0, blank.length)
                .forEach(column -> blank[column] = plans.get(column).isBlank());
    }

    @Override
    void value(int column, char[] chars, int from, int to, boolean quoted) {
        if (column >= readers.length) {
            misfit = from < to ? "a column without a name has a value." : misfit;
        } else if (((blank[column] || from == to) && breaksPlan(column, chars, from, to))
                || !readers[column].copy(chars, from, to, sink, column)) {
            ColumnPlan plan = plans.get(column);
            misfit = "column " + Cells.shown(plan.name()) + " has " + Cells.shown(new String(chars, from, to - from))
                    + ", which type " + plan.type() + " cannot hold as it is written.";
        }
    }

    private boolean breaksPlan(int column, char[] chars, int from, int to) {
        if (from == to) {
            return quotesMarkText
                    && readers[column].type() != Scalar.STRING
                    && plans.get(column).isInferred();
        }
        int start = Cells.start(chars, from, to);
        return !Cells.isMissing(chars, start, Cells.end(chars, start, to));
    }

    @Override
    boolean endRow() {
        if (misfit == null) {
            sink.endRow();
        }
        return misfit == null;
    }

    /** Why it stopped. */
    String misfit() {
        return requireNonNull(misfit);
    }
}
