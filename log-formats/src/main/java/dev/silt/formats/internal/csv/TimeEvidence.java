package dev.silt.formats.internal.csv;

import dev.silt.formats.DateOrder;
import dev.silt.schema.Scalar;
import java.util.EnumSet;
import java.util.Set;

/** What a column's cells are as dates or times, with one order of day and month. */
final class TimeEvidence {
    final DateOrder order;
    private final TimeText time;
    private final Set<Scalar> types = EnumSet.noneOf(Scalar.class);
    private boolean fits = true;
    private boolean usedOrder;

    TimeEvidence(DateOrder order) {
        this.order = order;
        time = new TimeText(order);
    }

    /** Returns whether this cell, and all before it, are such times. */
    boolean see(char[] chars, int from, int to) {
        if (!fits || !time.parse(chars, from, to)) {
            return false;
        }
        types.add(time.type());
        usedOrder |= time.usedOrder();
        return true;
    }

    void ruleOut() {
        fits = false;
    }

    boolean fits() {
        return fits && !types.isEmpty();
    }

    boolean usedOrder() {
        return usedOrder;
    }

    boolean lacksZone() {
        return types.contains(Scalar.DATE) || types.contains(Scalar.DATE_TIME);
    }

    /** Text, if only some have a zone. */
    Scalar type() {
        if (types.contains(Scalar.INSTANT)) {
            return lacksZone() ? Scalar.STRING : Scalar.INSTANT;
        }
        return types.contains(Scalar.DATE_TIME) ? Scalar.DATE_TIME : Scalar.DATE;
    }
}
