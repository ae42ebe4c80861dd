package dev.silt;

import dev.silt.stream.Entry;
import dev.silt.stream.StreamOptions;

/** The sample entries, and in each segment one that is far larger than a block or a read-ahead. */
public record PlainBytes() implements StreamFixture.Content {
    private static final int LARGE_BYTES = (1 << 20) + 7;

    @Override
    public EventStream create(EventLog log, String name, StreamOptions options) {
        return log.createStream(name, options);
    }

    @Override
    public Entry append(EventLog log, String name, long offset) {
        Entry entry = Samples.entry(offset);
        if (offset % StreamFixture.ENTRIES_PER_SEGMENT == 300) {
            entry = new Entry(offset, entry.timestampMicros(), Samples.noise(offset, LARGE_BYTES), entry.metadata());
        }
        Samples.append(log.stream(name), entry);
        return entry;
    }
}
