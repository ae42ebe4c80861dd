package dev.silt.query.internal.scan;

import java.util.concurrent.atomic.LongAdder;

/** What a query read, skipped and reused. Thread-safe. */
public final class Tally {
    public final LongAdder rowsRead = new LongAdder();
    public final LongAdder rowsSkippedByOffset = new LongAdder();
    public final LongAdder rowsSkippedBySegment = new LongAdder();
    public final LongAdder rowsSkippedByBlock = new LongAdder();
    public final LongAdder rowsSkippedByKey = new LongAdder();
    public final LongAdder rowsOfReusedAggregates = new LongAdder();
    public final LongAdder reusedValues = new LongAdder();
}
