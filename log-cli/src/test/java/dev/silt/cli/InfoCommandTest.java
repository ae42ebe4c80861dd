package dev.silt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.Batch;
import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.LogOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InfoCommandTest extends CommandFixture {
    @BeforeEach
    void writeASegmentInEachState() {
        try (EventLog events = EventLog.open(log, LogOptions.defaults().withBackgroundSealing(false))) {
            EventStream stream = events.createStream("s");
            stream.append(Batch.of("a", "b", "c"));
            stream.seal();
            stream.append("d");
            stream.roll();
            stream.append("e");
        }
    }

    @Test
    void listsStreamsBesideAWriter() {
        write(
                "t",
                _ -> assertThat(silt("info DIR").lines())
                        .map(line -> line.replaceAll(" +", " "))
                        .satisfiesExactly(
                                line -> assertThat(line)
                                        .startsWith("STREAM FIRST END ENTRIES SEALED BACKLOG ACTIVE BYTES"),
                                line -> assertThat(line).startsWith("s 0 5 5 1 1 1 "),
                                line -> assertThat(line).startsWith("t 0 0 0 0 0 1 ")));
    }

    @Test
    void showsHowFarAWriterHasSynced() {
        LogOptions written =
                LogOptions.defaults().withDurability(Durability.WRITTEN).withSyncInterval(Duration.ofHours(1));
        try (EventLog events = EventLog.open(log, written)) {
            EventStream stream = events.createStream("t");
            stream.append("synced");
            stream.sync();
            stream.append("only written");
            assertThat(silt("info DIR").out()).containsPattern("\nt +0 +2 .*B +1 +0 +forever\n");
            assertThat(silt("info DIR t").out()).contains("durable offset 1");
        }
    }

    @Test
    void listsAStreamsSegmentsAndFiles() {
        assertThat(String.join("\n", silt("info DIR s").lines()))
                .contains("segment size 64.0 MiB, compression auto")
                .containsSubsequence("sealed", "rolled", "active", "0.slop/data.0.dat", "3.idx", "3.log", "4.log");
    }

    @ParameterizedTest
    @ValueSource(strings = {"info DIR", "info DIR s"})
    void showsEachConsumersCommittedOffsetAndLag(String command) {
        write("s", stream -> {
            try (var billing = stream.consumer("billing");
                    var mail = stream.consumer("mail")) {
                billing.reset(2);
                mail.reset(5);
                assertThat(silt(command).lines())
                        .map(line -> line.replaceAll(" +", " "))
                        .endsWith("Consumers of s:", "CONSUMER COMMITTED LAG", "billing 2 3", "mail 5 0");
            }
        });
    }

    @Test
    void aDamagedStreamDoesNotHideTheOthers() throws IOException {
        Files.createDirectory(log.resolve("broken"));
        Result result = silt("info DIR");
        result.failsWith(1, "is damaged", "cannot be read: broken", "silt verify");
        assertThat(result.out()).containsPattern("broken +unreadable\ns +0 +5 ");
    }
}
