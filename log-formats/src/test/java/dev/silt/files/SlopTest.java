package dev.silt.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.silt.EventLog;
import dev.silt.columns.Column;
import dev.silt.columns.Table;
import dev.silt.formats.FormatException;
import dev.silt.schema.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlopTest {
    record Visit(Optional<String> city, Instant at, List<Float> scores) {}

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"plain", "gzip", "zstd"})
    void aTableThatSlopWroteHasItsValues(String storage) throws IOException {
        Path data = Path.of(System.getenv().getOrDefault("SILT_DATA", "../../shared/data"), "slop");
        assumeTrue(Files.isDirectory(data), "The shared data is absent");
        try (EventLog log = EventLog.open(directory)) {
            Import.from(data.resolve(storage)).into(log, "s");

            List<Row> rows = ExactFormatsTest.rowsOf(log, "s");
            List<String> lines = Files.readAllLines(data.resolve("expected.jsonl"));
            assertThat(rows).hasSameSizeAs(lines);
            ObjectMapper json = new ObjectMapper();
            for (int i = 0; i < lines.size(); i++) {
                JsonNode expected = json.readTree(lines.get(i));
                Map<String, Object> found = new HashMap<>(rows.get(i).toMap());
                found.put("page", expected.get("page"));
                found.put("char", (int) (char) found.get("char"));
                found.put("bytes", HexFormat.of().formatHex((byte[]) found.get("bytes")));
                assertThat(json.readTree(json.writeValueAsString(found))).isEqualTo(expected);
            }
        }
    }

    private Path export(EventLog log) {
        log.stream("s", Visit.class).append(new Visit(Optional.empty(), Instant.EPOCH, List.of(1f)));
        Path table = directory.resolve("out.slop");
        assertThat(Export.of(log.stream("s")).to(table).notes())
                .singleElement()
                .asString()
                .contains("[city, at, scores]");
        return table;
    }

    @Test
    void anExportHasOnlySlopsOwnTypes() {
        try (EventLog log = EventLog.open(directory.resolve("log"));
                Table table = Table.open(export(log))) {
            assertThat(table.columns())
                    .noneMatch(Column::isNullable)
                    .map(column ->
                            column.name() + " " + column.type().javaType().getSimpleName())
                    .containsExactly(
                            "city String",
                            "city-present Byte",
                            "at-seconds Long",
                            "at-nanos Integer",
                            "scores-count Integer",
                            "scores-item double[]");
        }
    }

    @Test
    void anExportReplacesNothing() {
        try (EventLog log = EventLog.open(directory.resolve("log"))) {
            Path table = export(log);

            assertThatThrownBy(() -> Export.of(log.stream("s")).overwrite().to(table))
                    .hasMessageContaining("exists");
            assertThat(directory.toFile().list()).containsExactlyInAnyOrder("log", "out.slop");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"record 2 city: string", "record 1 city: string", "record 1 town: text"})
    void aDescriptionThatDoesNotFitIsRefused(String words) throws IOException {
        try (EventLog log = EventLog.open(directory.resolve("log"))) {
            Path table = export(log);
            Files.writeString(table.resolve("silt-fields.txt"), words);

            assertThatThrownBy(() -> Import.from(table).into(log, "copy"))
                    .isInstanceOf(FormatException.class)
                    .hasMessageContaining("silt-fields.txt");
        }
    }
}
