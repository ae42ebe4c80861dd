package dev.silt.internal;

import dev.silt.columns.internal.BytesWriter;
import dev.silt.columns.internal.Packing;
import dev.silt.columns.internal.ZstdBlocks;
import dev.silt.reader.internal.SegmentCursor;
import dev.silt.reader.internal.Slice;
import dev.silt.storage.internal.ByteSink;
import dev.silt.stream.Compression;
import java.util.ArrayList;
import java.util.List;

/** How a segment's columns are packed. */
record CompressionChoice(Packing data, Packing timestamps) {
    private static final CompressionChoice NONE = new CompressionChoice(Packing.NONE, Packing.NONE);
    private static final int SAMPLES = 16;
    private static final int MAX_SAMPLE_BYTES = 64 << 10;
    private static final double WORTHWHILE_RATIO = 0.75;

    /** What reading nearly twice as fast may cost in size. */
    private static final double FAST_PACKING_PREMIUM = 1.3;

    /** Less than a page of data cannot take less space. */
    private static final int MIN_WORTHWHILE_BYTES = 4 << 10;

    /** Beside larger entries, plain timestamps add little to the size and save a seek one decompression. */
    private static final int SMALL_ENTRY_BYTES = 48;

    /** Compresses a block's worth of entries from several places in the segment. */
    static CompressionChoice of(Compression option, SegmentCursor source, int rows) {
        if (option == Compression.NONE) {
            return NONE;
        }
        List<ByteSink> samples = new ArrayList<>();
        int sampledRows = 0;
        for (int row = 0; row < rows; row = Math.max(row, (int) ((long) rows * samples.size() / SAMPLES))) {
            ByteSink sample = new ByteSink();
            for (; row < rows && sample.size() < BytesWriter.COMPRESSED_BLOCK_BYTES; row++, sampledRows++) {
                source.moveTo(row);
                add(sample, source.dataSlice());
                add(sample, source.extras().metadata);
            }
            samples.add(sample);
        }
        long raw = samples.stream().mapToLong(ByteSink::size).sum();
        if (option == Compression.AUTO && raw < MIN_WORTHWHILE_BYTES) {
            return NONE;
        }
        int dense = packedSize(samples, Packing.DENSE);
        if (option == Compression.AUTO && dense > raw * WORTHWHILE_RATIO) {
            return NONE;
        }
        return new CompressionChoice(
                packedSize(samples, Packing.FAST) <= dense * FAST_PACKING_PREMIUM ? Packing.FAST : Packing.DENSE,
                dense < (long) SMALL_ENTRY_BYTES * sampledRows ? Packing.DENSE : Packing.NONE);
    }

    private static int packedSize(List<ByteSink> samples, Packing packing) {
        ByteSink packed = new ByteSink();
        samples.forEach(sample -> ZstdBlocks.compress(sample, packing, packed));
        return packed.size();
    }

    private static void add(ByteSink sample, Slice value) {
        sample.put(value.array(), value.start(), Math.min(value.length(), MAX_SAMPLE_BYTES));
    }
}
