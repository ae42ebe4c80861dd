package dev.silt.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.LogOptions;
import dev.silt.LogTools;
import dev.silt.stream.StreamOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A log with small segments, and in it the stream of bytes {@code s}. */
abstract class StoreFixture {
    static final StreamOptions SMALL = StreamOptions.defaults().withSegmentSize(4 << 10);

    @TempDir
    Path root;

    Path directory;
    EventLog log;
    EventStream stream;

    @BeforeEach
    void openNewLog() {
        open(root.resolve("log"));
    }

    @AfterEach
    void closeLog() {
        log.close();
    }

    void open(Path place) {
        directory = place;
        log = EventLog.open(
                place, LogOptions.defaults().withDurability(Durability.WRITTEN).withBackgroundSealing(false));
        stream = log.getOrCreateStream("s", SMALL);
    }

    void restart() {
        log.close();
        open(directory);
    }

    /** Goes on in a backup of the log. */
    void restoreFromBackup() {
        LogTools.backup(directory, root.resolve("backup"));
        log.close();
        open(root.resolve("backup"));
    }

    void trimEmpty() {
        stream.roll();
        assertThat(stream.trim(stream.endOffset())).isEqualTo(stream.endOffset());
    }

    void appendNumbers(int count) {
        IntStream.range(0, count).forEach(number -> stream.append(Integer.toString(number)));
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static void flipMiddleOf(Path file) throws IOException {
        byte[] content = Files.readAllBytes(file);
        content[content.length / 2] ^= 1;
        Files.write(file, content);
    }
}
