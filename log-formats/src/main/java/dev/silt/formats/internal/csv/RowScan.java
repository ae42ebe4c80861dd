package dev.silt.formats.internal.csv;

import dev.silt.formats.internal.InputFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One pass over the rows below the header. It skips blank rows, and refuses those with the wrong number of cells. */
abstract class RowScan extends RecordScan {
    private final long headerLine;
    private final int width;
    private final boolean isSpaced;
    private boolean hasValue;
    private long rowsOfEmptyCells;

    /** Spaces that are either the first cell or, if no other follows, a blank line. */
    private char @Nullable [] spaces;

    RowScan(InputFile file, Dialect dialect) {
        super(file, dialect.encoding(), dialect.delimiter());
        headerLine = dialect.headerLine();
        width = dialect.names().size();
        isSpaced = dialect.isSpaced();
    }

    /** A cell that is quoted or not empty. */
    abstract void value(int column, char[] chars, int from, int to, boolean quoted);

    /** Returns whether to go on. */
    abstract boolean endRow();

    final long rowsOfEmptyCells() {
        return rowsOfEmptyCells;
    }

    @Override
    final void cell(int column, char[] chars, int start, int to, boolean quoted) {
        int from = (isSpaced && column > 0 && !quoted && start < to && chars[start] == ' ') ? start + 1 : start;
        if (spaces != null) {
            hasValue = true;
            value(0, spaces, 0, spaces.length, false);
            spaces = null;
        }
        if ((from == to && !quoted) || column >= width || line() <= headerLine) {
            return;
        }
        if (column == 0 && !quoted && Cells.start(chars, from, to) == to) {
            spaces = Arrays.copyOfRange(chars, from, to);
        } else {
            hasValue = true;
            value(column, chars, from, to, quoted);
        }
    }

    @Override
    final boolean endRecord(int cells) {
        spaces = null;
        if (line() <= headerLine) {
            return true;
        }
        if (!hasValue && cells <= width) {
            rowsOfEmptyCells += cells == width || width == 1 ? 1 : 0;
            return true;
        }
        if (cells != width) {
            throw refusal("the row has " + cells + (cells == 1 ? " cell" : " cells") + ", and "
                    + (headerLine == 0
                            ? width + " columns were named"
                            : "the header on line " + headerLine + " has " + width)
                    + (cells > width ? ". A cell that holds the delimiter needs quotes." : "."));
        }
        hasValue = false;
        return endRow();
    }
}
