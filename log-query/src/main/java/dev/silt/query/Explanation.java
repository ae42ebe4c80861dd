package dev.silt.query;

import dev.silt.schema.Row;
import java.util.List;

/**
 * What a query did with the stream's entries. Each count is of entries.
 *
 * @param columns those that it needed
 * @param skippedBySegment where a segment's least and greatest values ruled a match out
 * @param reusedAggregates not read, since their partial aggregate was in the cache
 * @param reusedValues values of computed columns that were in the cache
 */
public record Explanation(
        List<String> columns,
        long read,
        long skippedByOffset,
        long skippedBySegment,
        long skippedByBlock,
        long skippedByKey,
        long reusedAggregates,
        long reusedValues) {
    /** A name and a value for each of these. */
    public List<Row> rows() {
        return List.of(
                row("columns", String.join(", ", columns)),
                row("entries read", read),
                row("entries skipped by offset", skippedByOffset),
                row("entries skipped by a segment's range", skippedBySegment),
                row("entries skipped by a block's range", skippedByBlock),
                row("entries skipped by the key index", skippedByKey),
                row("entries whose aggregate was reused", reusedAggregates),
                row("computed values reused", reusedValues));
    }

    private static Row row(String name, Object value) {
        return Row.of("what", name, "value", value);
    }
}
