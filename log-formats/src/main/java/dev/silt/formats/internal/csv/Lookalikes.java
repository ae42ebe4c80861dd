package dev.silt.formats.internal.csv;

import dev.silt.formats.DateOrder;

/** Tells text that could be read as a value of another type. For one thread. */
final class Lookalikes {
    private final NumberText point = new NumberText('.', false);
    private final NumberText comma = new NumberText(',', false);
    private final TimeText dayFirst = new TimeText(DateOrder.DAY_FIRST);
    private final TimeText monthFirst = new TimeText(DateOrder.MONTH_FIRST);

    boolean isTyped(String text) {
        char[] chars = text.toCharArray();
        int from = Cells.start(chars, 0, chars.length);
        int to = Cells.end(chars, from, chars.length);
        return from < to
                && (point.parse(chars, from, to)
                        || comma.parse(chars, from, to)
                        || dayFirst.parse(chars, from, to)
                        || monthFirst.parse(chars, from, to)
                        || Cells.isBoolean(chars, from, to));
    }
}
