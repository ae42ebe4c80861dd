package dev.silt.formats.internal.csv;

import dev.silt.formats.DateOrder;
import dev.silt.formats.internal.ReadOptions;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ways of reading a column that its cells have not yet ruled out. */
final class ColumnEvidence {
    final String name;
    final @Nullable Scalar chosenType;
    final @Nullable Scalar streamType;
    final NumberEvidence point;
    final NumberEvidence comma;
    final TimeEvidence dayFirst = new TimeEvidence(DateOrder.DAY_FIRST);
    final TimeEvidence monthFirst = new TimeEvidence(DateOrder.MONTH_FIRST);

    private final char delimiter;
    private final boolean quotesMarkText;

    /** For each decimal mark, a reader of the stream's type, for as long as all cells fit it. */
    private final @Nullable CellReader[] streamReaders = new CellReader[2];

    private boolean booleans = true;
    private boolean text;
    private boolean hasCells;
    private boolean onlyQuoted = true;
    private boolean seemsTyped;
    private long values;
    private @Nullable String firstMisfit;

    ColumnEvidence(String name, Dialect dialect, ReadOptions options) {
        this.name = name;
        chosenType = options.types().get(name);
        streamType = scalarOf(options.streamTypes().get(name));
        delimiter = dialect.delimiter();
        quotesMarkText = dialect.quotesMarkText() && chosenType == null && streamType == null;
        point = new NumberEvidence('.', chosenType != null);
        comma = new NumberEvidence(',', chosenType != null);
        options.decimalMark().ifPresent(mark -> (mark == '.' ? comma : point).ruleOut());
        options.dateOrder().ifPresent(order -> (order == DateOrder.DAY_FIRST ? monthFirst : dayFirst).ruleOut());
        if (streamType != null && chosenType == null) {
            streamReaders[0] = new CellReader(streamType, new Spelling('.', true, dayFirst.order), false);
            streamReaders[1] = new CellReader(streamType, new Spelling(',', true, monthFirst.order), false);
        }
    }

    private static @Nullable Scalar scalarOf(@Nullable FieldType type) {
        return switch (type == null ? null : type.required()) {
            case Scalar scalar -> scalar;
            case FieldType.EnumOf _ -> Scalar.STRING;
            case null, default -> null;
        };
    }

    void see(char[] chars, int from, int to, boolean quoted, long line) {
        hasCells |= from < to;
        text |= from == to && quotesMarkText;
        int start = Cells.start(chars, from, to);
        int end = Cells.end(chars, start, to);
        if (Cells.isMissing(chars, start, end)) {
            return;
        }
        for (int i = 0; i < streamReaders.length; i++) {
            CellReader reader = streamReaders[i];
            streamReaders[i] = reader != null && reader.fits(chars, from, to) ? reader : null;
        }
        if (!text) {
            onlyQuoted = onlyQuoted && quoted && !Dialect.needsQuotes(new String(chars, from, to - from), delimiter);
            if (!narrow(chars, start, end) && chosenType == null) {
                text = true;
                firstMisfit = "line " + line + " has " + Cells.shown(new String(chars, from, to - from));
                seemsTyped = values > 0;
            }
        } else if (values == 1) {
            // The first value may be a unit, or a second header.
            seemsTyped = new Lookalikes().isTyped(new String(chars, from, to - from));
        }
        values++;
    }

    /** Rules out the ways that a cell does not fit, unless it fits none. */
    private boolean narrow(char[] chars, int from, int to) {
        boolean isBoolean = booleans && Cells.isBoolean(chars, from, to);
        boolean withPoint = point.see(chars, from, to);
        boolean withComma = comma.see(chars, from, to);
        boolean isDayFirst = dayFirst.see(chars, from, to);
        boolean isMonthFirst = monthFirst.see(chars, from, to);
        if (!isBoolean && !withPoint && !withComma && !isDayFirst && !isMonthFirst) {
            return false;
        }
        booleans = isBoolean;
        if (!withPoint) {
            point.ruleOut();
        }
        if (!withComma) {
            comma.ruleOut();
        }
        if (!isDayFirst) {
            dayFirst.ruleOut();
        }
        if (!isMonthFirst) {
            monthFirst.ruleOut();
        }
        return true;
    }

    /** Whether it has anything, if only a marker such as NA. */
    boolean hasCells() {
        return hasCells;
    }

    boolean isEmpty() {
        return values == 0 && !text;
    }

    boolean isText() {
        return text || (onlyQuoted && quotesMarkText);
    }

    boolean isBoolean() {
        return booleans;
    }

    /** The cell that made text of a column that began as something else. */
    Optional<String> firstMisfit() {
        return Optional.ofNullable(seemsTyped ? firstMisfit : null);
    }

    boolean fitsStream(Spelling spelling) {
        return streamReaders[spelling.mark() == ',' || spelling.order() == DateOrder.MONTH_FIRST ? 1 : 0] != null;
    }

    /** The decimal mark that it uses, if it cannot be read with the other. */
    Optional<Character> provenMark() {
        NumberEvidence only = point.fits() ? point : comma;
        return !isText() && point.fits() != comma.fits() && only.isMarked() ? Optional.of(only.mark) : Optional.empty();
    }
}
