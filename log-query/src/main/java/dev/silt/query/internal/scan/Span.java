package dev.silt.query.internal.scan;

import dev.silt.index.internal.SegmentName;
import dev.silt.reader.internal.SegmentList;
import dev.silt.reader.internal.SegmentSlot;
import dev.silt.reader.internal.StoredStream;
import java.util.ArrayList;
import java.util.List;

/** Offsets within one segment: a thread's piece of work, and what a partial aggregate is kept for. */
public record Span(long from, long to) {
    public static final int SMALL = 1 << 16;
    public static final int LARGE = 1 << 20;

    /** Cuts a range at places that depend only on its segments, so that ranges that overlap have spans in common. */
    public static List<Span> cut(StoredStream stream, long from, long to, int mostRows) {
        List<Span> spans = new ArrayList<>();
        SegmentSlot[] slots = stream.segmentList().snapshot();
        for (long at = from; at < to; at = spans.getLast().to()) {
            int index = SegmentList.indexOf(slots, at);
            long first = index < 0 ? from : slots[index].firstOffset();
            long end = index + 1 < slots.length ? slots[index + 1].firstOffset() : Long.MAX_VALUE;
            long length = SMALL;
            if (index >= 0 && slots[index].name().form() == SegmentName.Form.SEALED && end < Long.MAX_VALUE) {
                long parts = Math.max(2, Math.ceilDiv(end - first, mostRows));
                length = Math.ceilDiv(end - first, parts * SMALL) * SMALL;
            }
            spans.add(new Span(at, Math.min(Math.min(to, end), first + ((at - first) / length + 1) * length)));
        }
        return spans;
    }

    public long rows() {
        return to - from;
    }
}
