package dev.silt.reader.internal;

import dev.silt.columns.internal.BytesBatch;
import dev.silt.storage.internal.Bytes;
import dev.silt.stream.Entry;
import dev.silt.stream.EntryView;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Consecutive entries of a sealed segment without keys or ids, copied out and checked, and a view of one of them. */
final class Run implements EntryView {
    static final int MAX_ROWS = 2048;
    static final int USUAL_BYTES = 128 << 10;

    static final int MAX_BYTES = 2 * USUAL_BYTES;

    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0).asReadOnlyBuffer();

    final long[] timestamps = new long[MAX_ROWS];
    final BytesBatch data = new BytesBatch();
    final BytesBatch metadata = new BytesBatch();

    /** Which of its segment's runs this is, once it has been filled. */
    volatile int number;

    private byte[] dataArray = Bytes.EMPTY;
    private ByteBuffer dataBuffer = NOTHING;
    private final Slice metadataSlice = new Slice();
    private boolean hasMetadata;
    private long segmentOffset;
    private int firstRow;
    private int endRow;
    private int row;

    /** Records what has been read into the batches. */
    void hold(long newSegmentOffset, int newFirstRow, int newEndRow, boolean withMetadata) {
        segmentOffset = newSegmentOffset;
        firstRow = newFirstRow;
        endRow = newEndRow;
        hasMetadata = withMetadata;
        if (dataArray != data.array()) {
            dataArray = data.array();
            dataBuffer = ByteBuffer.wrap(dataArray).asReadOnlyBuffer();
        }
    }

    int rows() {
        return endRow - firstRow;
    }

    Run at(int index) {
        row = firstRow + index;
        return this;
    }

    @Override
    public long offset() {
        return segmentOffset + row;
    }

    @Override
    public long timestampMicros() {
        return timestamps[row - firstRow];
    }

    @Override
    public ByteBuffer data() {
        return dataBuffer.limit(data.end(row)).position(data.start(row));
    }

    @Override
    public ByteBuffer metadata() {
        return currentMetadata().asBuffer();
    }

    @Override
    public ByteBuffer key() {
        return NOTHING;
    }

    @Override
    public long version() {
        return 0;
    }

    private Slice currentMetadata() {
        metadataSlice.clear();
        if (hasMetadata) {
            metadataSlice.set(metadata.array(), metadata.start(row), metadata.end(row));
        }
        return metadataSlice;
    }

    @Override
    public Entry toEntry() {
        byte[] copy = Arrays.copyOfRange(dataArray, data.start(row), data.end(row));
        return new Entry(offset(), timestampMicros(), copy, currentMetadata().copy());
    }
}
