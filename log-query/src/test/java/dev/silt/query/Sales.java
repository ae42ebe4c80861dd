package dev.silt.query;

import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.LogOptions;
import dev.silt.TypedBatch;
import dev.silt.TypedStream;
import dev.silt.stream.SegmentInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;

/** A stream in which each sale's cents tell its offset. */
final class Sales {
    record Sale(String shop, long cents) {}

    static final int SEGMENT = 3000;
    static final LogOptions OPTIONS =
            LogOptions.defaults().withDurability(Durability.WRITTEN).withBackgroundSealing(false);

    private Sales() {}

    static Instant timeOf(long offset) {
        return Instant.ofEpochSecond(1_700_000_000 + offset);
    }

    /** Four sealed segments. */
    static TypedStream<Sale> create(EventLog log, long centsPerOffset) {
        TypedStream<Sale> sales = log.stream("sales", Sale.class);
        for (int segment = 0; segment < 4; segment++) {
            append(sales, SEGMENT, centsPerOffset);
            sales.seal();
        }
        return sales;
    }

    /** In batches of 100. */
    static void append(TypedStream<Sale> sales, int count, long centsPerOffset) {
        long end = sales.endOffset() + count;
        for (long first = end - count; first < end; first += 100) {
            TypedBatch<Sale> batch = sales.newBatch();
            for (long offset = first; offset < Math.min(end, first + 100); offset++) {
                batch.add(new Sale("shop " + offset % 7, offset * centsPerOffset))
                        .at(timeOf(offset));
            }
            sales.append(batch);
        }
    }

    /** Flips a bit in the middle of the largest file of a sealed segment's cents. */
    static void damage(SegmentInfo segment) throws IOException {
        try (Stream<Path> files = Files.list(segment.path())) {
            Path file = files.filter(each -> each.getFileName().toString().contains("cents"))
                    .max(Comparator.comparingLong(each -> each.toFile().length()))
                    .orElseThrow();
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length / 2] ^= 1;
            Files.write(file, bytes);
        }
    }
}
