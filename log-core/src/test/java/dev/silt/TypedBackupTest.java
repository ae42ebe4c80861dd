package dev.silt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.TypedOrders.Order;
import dev.silt.reader.ReadOnlyLog;
import dev.silt.stream.StreamOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedBackupTest {
    private static final String NAME = "orders";

    record Paid(int cents) {}

    record PaidBy(int cents, Optional<String> card) {}

    record PaidAt(int cents, Optional<Instant> time) {}

    private final TypedOrders orders = new TypedOrders(100);
    private Path source;
    private Path copy;
    private EventLog log;
    private EventStream stream;

    @BeforeEach
    void backUpBeforeTheSchemaChanges(@TempDir Path root) {
        source = root.resolve("source");
        copy = root.resolve("copy");
        log = EventLog.open(source, Samples.BY_HAND);
        stream = orders.create(log, NAME, StreamOptions.defaults());
        fill(50).seal();
        fill(80);
        LogTools.backup(source, copy);
    }

    @AfterEach
    void close() {
        log.close();
    }

    private EventStream fill(long end) {
        LongStream.range(stream.endOffset(), end).forEach(offset -> orders.append(log, NAME, offset));
        return stream;
    }

    private void assertCopyIsComplete() {
        assertThat(LogTools.verify(copy).damage()).isEmpty();
        try (ReadOnlyLog restored = ReadOnlyLog.open(copy)) {
            assertThat(restored.stream(NAME).schema()).isEqualTo(stream.schema());
            assertThat(restored.stream(NAME).as(Order.class).entries())
                    .isEqualTo(LongStream.range(0, stream.endOffset())
                            .mapToObj(orders::event)
                            .toList());
        }
    }

    @Test
    void laterRunBringsTheNewSchemaWithRowsAndSealedSegments() {
        fill(120).seal();
        fill(150).seal();
        fill(160);

        assertThat(LogTools.backup(source, copy).copiedEntries()).isEqualTo(80);

        assertCopyIsComplete();
    }

    @Test
    void schemaThatNoEntryHasYetIsCopied() {
        log.stream(NAME, Order.class);

        assertThat(LogTools.backup(source, copy).copiedEntries()).isZero();

        assertCopyIsComplete();
    }

    @Test
    void copyCanBeRepairedFromItsOwnSecondSchemaFile() throws IOException {
        fill(120);
        LogTools.backup(source, copy);
        Files.delete(copy.resolve(NAME).resolve("stream.meta"));

        assertThat(LogTools.repair(copy).lost()).isEmpty();

        assertCopyIsComplete();
    }

    @Test
    void copyWhoseSchemaWentAnotherWayIsRefused() {
        log.stream("payments", Paid.class).append(new Paid(1));
        LogTools.backup(source, copy);
        try (EventLog other = EventLog.open(copy)) {
            other.stream("payments", PaidAt.class);
        }
        log.stream("payments", PaidBy.class).append(new PaidBy(2, Optional.of("visa")));

        assertThatThrownBy(() -> LogTools.backup(source, copy)).hasMessageContaining("holds a schema");

        try (ReadOnlyLog restored = ReadOnlyLog.open(copy)) {
            assertThat(restored.stream("payments").endOffset()).isEqualTo(1);
        }
    }
}
