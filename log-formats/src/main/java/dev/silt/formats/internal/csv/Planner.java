package dev.silt.formats.internal.csv;

import dev.silt.formats.DateOrder;
import dev.silt.formats.internal.ReadOptions;
import dev.silt.schema.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides each column's type and spelling from the evidence of all columns. */
final class Planner {
    private static final String MARK_DOUBT =
            "its points, commas or spaces can be read in more than one way. The decimal mark option decides.";
    private static final String ORDER_DOUBT =
            "its dates fit both day first and month first. The date order option decides.";

    /** What the cells alone say, and what the user should know of that. */
    private record Finding(
            Scalar type,
            Spelling spelling,
            boolean isInDoubt,
            @Nullable String remark) {
        static Finding text(@Nullable String reason) {
            return new Finding(Scalar.STRING, Spelling.PLAIN, false, reason);
        }

        static Finding doubt(String reason) {
            return new Finding(Scalar.STRING, Spelling.PLAIN, true, reason);
        }
    }

    private final ReadOptions options;
    private final char delimiter;
    private final Set<Character> provenMarks = new HashSet<>();

    Planner(List<ColumnEvidence> columns, char delimiter, ReadOptions options) {
        this.options = options;
        this.delimiter = delimiter;
        columns.forEach(column -> column.provenMark().ifPresent(provenMarks::add));
    }

    ColumnPlan plan(ColumnEvidence column) {
        Finding found = find(column);
        Scalar type = found.type();
        if (column.chosenType != null) {
            type = column.chosenType;
        } else if (column.streamType != null && !found.isInDoubt() && column.fitsStream(found.spelling())) {
            type = column.streamType;
        }
        boolean isChosen = column.chosenType != null;
        boolean isInferred = !isChosen && column.streamType == null;
        boolean mustBeText = column.chosenType == Scalar.STRING || (!isChosen && column.streamType == Scalar.STRING);
        List<String> notes = new ArrayList<>();
        String subject = "Column " + Cells.shown(column.name);
        if (found.remark() != null && !mustBeText) {
            if (type == Scalar.STRING) {
                notes.add(subject + " is text: " + found.remark());
            } else if (found.isInDoubt() || found.type() != Scalar.STRING) {
                notes.add(subject + ": " + found.remark());
            }
        }
        if (column.chosenType == Scalar.INSTANT && (column.dayFirst.lacksZone() || column.monthFirst.lacksZone())) {
            notes.add(subject + " has times without a zone, which are read as UTC.");
        }
        return new ColumnPlan(
                column.name,
                type,
                found.spelling(),
                isChosen,
                isInferred,
                isInferred && column.isEmpty(),
                found.isInDoubt() && !mustBeText,
                notes);
    }

    private Finding find(ColumnEvidence column) {
        if (column.isEmpty() || column.isText()) {
            return Finding.text(column.firstMisfit().map(misfit -> misfit + ".").orElse(null));
        }
        if (column.point.fits() || column.comma.fits()) {
            return number(column);
        }
        if (column.dayFirst.fits() || column.monthFirst.fits()) {
            return time(column.dayFirst, column.monthFirst);
        }
        return column.isBoolean() ? new Finding(Scalar.BOOLEAN, Spelling.PLAIN, false, null) : Finding.text(null);
    }

    private Finding number(ColumnEvidence column) {
        NumberEvidence number = reading(column.point, column.comma);
        if (number == null) {
            return Finding.doubt(MARK_DOUBT);
        }
        Spelling spelling = new Spelling(number.mark, number.isGrouped(), null);
        String remark = null;
        if (number.type() == Scalar.STRING) {
            remark = "it has numbers that no one type of number holds.";
        } else if (options.decimalMark().isEmpty() && !number.isBare() && !spelling.equals(Spelling.PLAIN)) {
            remark = "the decimal mark is read as a " + (number.mark == ',' ? "comma" : "point")
                    + (number.isGrouped() ? ", with thousands set apart." : ".");
        }
        return new Finding(number.type(), spelling, false, remark);
    }

    /** Null where it would be a guess. */
    private @Nullable NumberEvidence reading(NumberEvidence point, NumberEvidence comma) {
        NumberEvidence first = point.fits() ? point : comma;
        if (options.decimalMark().isPresent() || first.isBare()) {
            return first;
        }

        if (point.fits() != comma.fits() && first.isMarked()) {
            // Beside decimal points, and between commas, "1,2" is as likely a list.
            return first == comma && delimiter == ',' && provenMarks.contains('.') ? null : first;
        }
        if (provenMarks.size() == 1) {
            NumberEvidence likeOthers = provenMarks.contains('.') ? point : comma;
            return likeOthers.fits() ? likeOthers : null;
        }
        // Semicolons are what spreadsheets write where 1.234 is a whole number.
        return point.fits() && !point.isGrouped() && delimiter != ';' && provenMarks.isEmpty() ? point : null;
    }

    private Finding time(TimeEvidence dayFirst, TimeEvidence monthFirst) {
        TimeEvidence time = dayFirst.fits() ? dayFirst : monthFirst;
        if (dayFirst.fits() && monthFirst.fits() && time.usedOrder()) {
            return Finding.doubt(ORDER_DOUBT);
        }
        String remark = null;
        if (time.type() == Scalar.STRING) {
            remark = "only some of its times have a zone.";
        } else if (time.usedOrder() && options.dateOrder().isEmpty()) {
            remark = "dates are read " + (time.order == DateOrder.DAY_FIRST ? "day" : "month")
                    + " first, the only order that fits them all.";
        }
        return new Finding(time.type(), new Spelling('.', false, time.usedOrder() ? time.order : null), false, remark);
    }
}
