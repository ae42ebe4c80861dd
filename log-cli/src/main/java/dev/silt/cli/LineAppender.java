package dev.silt.cli;

import dev.silt.Batch;
import dev.silt.EventStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends lines in batches while input flows, and at once when it pauses. */
final class LineAppender {
    private static final int MAX_BATCH_BYTES = 4 << 20;

    private final EventStream stream;
    private final @Nullable KeyName key;
    private final @Nullable Output offsets;
    private final Batch batch = new Batch();
    private final long batchBytes;
    private final long firstOffset;
    private long appended;

    LineAppender(EventStream stream, @Nullable KeyName key, @Nullable Output offsets) {
        this.key = key;
        this.stream = stream;
        this.offsets = offsets;
        // A batch is never split, so it has to be well below a segment's size for segments to fill.
        batchBytes = Math.min(MAX_BATCH_BYTES, stream.options().segmentSize() / 4);
        firstOffset = stream.endOffset();
    }

    void appendAll(LineReader lines) throws IOException {
        while (lines.read(this::add)) {
            if (!lines.isReady()) {
                commit();
            }
        }
        commit();
        if (lines.isLineTooLong()) {
            throw new CommandException("Line " + lines.lineNumber() + " is longer than the "
                    + new Size(EventStream.MAX_DATA_BYTES) + " that an entry holds. Shorten or split it.");
        }
    }

    /** What is durable so far, so that the user knows where to go on after a failure. */
    String progress() {
        return appended == 0
                ? "No line was appended."
                : "Lines 1 to " + appended + " were appended, as offsets " + firstOffset + " to "
                        + (firstOffset + appended - 1) + ".";
    }

    private void add(byte[] bytes, int from, int length) {
        if (batch.bytes() + length > batchBytes) {
            commit();
        }
        if (key == null) {
            batch.add(bytes, from, length);
        } else {
            batch.addTo(key.text(), Arrays.copyOfRange(bytes, from, from + length));
        }
    }

    private void commit() {
        int count = batch.size();
        if (count == 0) {
            return;
        }
        long first = stream.append(batch);
        appended += count;
        batch.clear();
        if (offsets != null) {
            for (long offset = first; offset < first + count; offset++) {
                offsets.printLine(Long.toString(offset));
            }
            offsets.flush();
        }
    }
}
