package dev.silt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportCommandTest extends CommandFixture {
    @BeforeEach
    void importThreeDays() {
        in = input("day,text\n2026-03-01,a\n2026-03-02,=1+1\n2026-03-03,\u001b[2J\n");
        assertThat(silt("import DIR s - --time day --key day").status()).isZero();
    }

    @Test
    void selectsByOffsetOrByTime() {
        String second = "{\"day\":\"2026-03-02\",\"text\":\"=1+1\"}";

        assertThat(silt("export DIR s - --format jsonl --from 1 --before 2").lines())
                .containsExactly(second);
        assertThat(silt("export DIR s - --format jsonl --since 2026-03-02 --until 2026-03-03")
                        .lines())
                .containsExactly(second);
    }

    @Test
    void theEnvelopeHasTheImportedKeyAndTime() {
        assertThat(silt("export DIR s - --format jsonl --envelope").lines().getFirst())
                .contains("\"_key\":\"2026-03-01\"", "\"_timestamp\":\"2026-03-01T00:00:00Z\"");
    }

    @Test
    void onlyLosslessCsvCanStartAFormula() {
        Result guarded = silt("export DIR s - --format csv");

        assertThat(guarded.out()).contains("'=1+1");
        assertThat(guarded.err()).startsWith("Note: ");
        assertThat(silt("export DIR s - --format csv --lossless").lines()).contains("2026-03-02,=1+1");
    }

    @Test
    void aFileIsReplacedOnlyWhenAsked() throws IOException {
        Path file = Files.writeString(log.resolveSibling("out.jsonl"), "precious");

        silt(List.of("export", log.toString(), "s", file.toString())).failsWith(1, "exists");
        assertThat(file).hasContent("precious");

        assertThat(silt(List.of("export", log.toString(), "s", file.toString(), "--overwrite"))
                        .lines())
                .containsExactly("Exported 3 entries to " + file + ".");
        assertThat(Files.readAllLines(file)).hasSize(3);
    }

    @Test
    void aTerminalGetsNoControlCharactersAndNoBinaryFormat() {
        isTerminal = true;

        assertThat(silt("export DIR s - --format csv").out())
                .contains("\\u001b[2J")
                .doesNotContain("\u001b", "\\u000d");
        silt("export DIR s - --format parquet").failsWith(2, "terminal");
    }

    @Test
    void standardOutputNeedsAFormat() {
        silt("export DIR s -").failsWith(2, "--format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet", "avro"})
    void aClosedPipeEndsItQuietly(String format) throws IOException {
        StringBuilder rows = new StringBuilder("text\n");
        new Random(1)
                .longs(30_000)
                .forEach(value -> rows.append('x').append(value).append('\n'));
        in = input(rows.toString());
        silt("import DIR long -").lines();
        out = closedPipe();

        assertThat(silt("export DIR long - --format " + format).lines()).isEmpty();
    }
}
