package dev.silt.columns;

import java.util.Optional;

/**
 * A block of a column: the rows from {@code firstRow} up to but not including {@code endRow}.
 *
 * @param min the smallest value: a {@code Long}, or a {@code Double} in the order of {@link Double#compare}, in which
 *     NaN is the largest. Empty if all rows are null, or if a row is not a single number.
 */
public record BlockStats(long firstRow, long endRow, Optional<Number> min, Optional<Number> max) {}
