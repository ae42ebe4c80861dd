package dev.silt.sim;

import dev.silt.stream.Compression;
import dev.silt.stream.Entry;
import dev.silt.stream.StreamOptions;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** A stream's options, and the entries that it gets. */
enum StreamKind {
    /** Rolls at nearly every append. */
    TINY_SEGMENTS(1 << 10, Compression.NONE, 400, 4),
    /** Fills index records, and several windows of a file. */
    MANY_ROWS(12 << 10, Compression.NONE, 60, 40),
    COMPRESSED(5 << 10, Compression.ZSTD, 700, 6),
    /** Holds each entry in an {@link Envelope}. */
    TYPED(2 << 10, Compression.AUTO, 300, 6);

    /** The index's table is written at four times the segment size, which only these reach. */
    static final List<StreamKind> FOR_STORE = List.of(TINY_SEGMENTS, TINY_SEGMENTS, TYPED);

    static final int TIME_SPAN_MICROS = 1000;

    private final int segmentSize;
    private final Compression compression;
    private final int maxEntryBytes;
    private final int maxBatchSize;

    StreamKind(int segmentSize, Compression compression, int maxEntryBytes, int maxBatchSize) {
        this.segmentSize = segmentSize;
        this.compression = compression;
        this.maxEntryBytes = maxEntryBytes;
        this.maxBatchSize = maxBatchSize;
    }

    /** The serial goes into the segment size, which so tells a stream from an earlier one of its name. */
    StreamOptions options(int serial) {
        return StreamOptions.defaults().withSegmentSize(segmentSize + serial).withCompression(compression);
    }

    List<Entry> single(long offset, SplittableRandom random) {
        return List.of(entry(offset, random.nextInt(maxEntryBytes), random));
    }

    List<Entry> batch(long offset, SplittableRandom random) {
        return LongStream.rangeClosed(offset, offset + random.nextInt(1, maxBatchSize))
                .mapToObj(at -> entry(at, random.nextInt(maxEntryBytes), random))
                .toList();
    }

    List<Entry> largerThanSegment(long offset, SplittableRandom random) {
        return List.of(entry(offset, segmentSize + random.nextInt(100, 1000), random));
    }

    /** Some are all zeros, like the room behind the last frame. Times are in no order. */
    private static Entry entry(long offset, int length, SplittableRandom random) {
        byte[] data = new byte[length];
        if (random.nextInt(8) > 0) {
            random.nextBytes(data);
        }
        byte[] metadata = new byte[random.nextInt(8) == 0 ? 20 : 0];
        random.nextBytes(metadata);
        return new Entry(offset, random.nextInt(TIME_SPAN_MICROS), data, metadata);
    }
}
