package dev.silt.formats.internal.csv;

import dev.silt.formats.DateOrder;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes its numbers or dates.
 *
 * @param grouped whether thousands may be set apart
 * @param order null if no date needs one
 */
record Spelling(char mark, boolean grouped, @Nullable DateOrder order) {
    static final Spelling PLAIN = new Spelling('.', false, null);
}
