package dev.silt.files;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.silt.EventLog;
import dev.silt.formats.Format;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.stream.ReadableStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Takes the first rows of each real file through every format, or with {@code -Dsilt.wholeFiles=true} all rows. */
class RealFilesTest {
    private static final Path DATA = Path.of(requireNonNullElse(System.getenv("SILT_DATA"), "../../shared/data"));
    private static final long ROWS = Boolean.getBoolean("silt.wholeFiles") ? Integer.MAX_VALUE : 3_000;

    @TempDir
    Path directory;

    static List<Path> files() throws IOException {
        assumeTrue(Files.isDirectory(DATA), DATA + " is absent");
        try (Stream<Path> csv = Files.list(DATA.resolve("csv"));
                Stream<Path> jsonl = Files.list(DATA.resolve("jsonl"))) {
            return Stream.concat(csv, jsonl).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void importsWithoutOptionsAndKeepsItsValuesInEveryFormat(Path file) throws IOException {
        int headers = Format.of(file).orElseThrow() == Format.CSV ? 1 : 0;
        List<String> lines;
        try (Stream<String> all = Files.lines(file)) {
            lines = all.limit(headers + ROWS).toList();
        }
        try (EventLog log = EventLog.open(directory.resolve("log"))) {
            Path start = Files.write(directory.resolve(file.getFileName()), lines);
            assertThat(Import.from(start).into(log, "original").rows()).isEqualTo(lines.size() - headers);

            assertAll(
                    file.getFileName().toString(),
                    formatsThatHold(log.stream("original")).map(format -> () -> checkRoundTrip(log, format)));
        }
    }

    /** CSV and TSV hold nested values only as text. */
    private static Stream<Format> formatsThatHold(ReadableStream stream) {
        boolean flat = stream.schema().orElseThrow().types().getFirst().fields().stream()
                .allMatch(field -> field.type().required() instanceof Scalar);
        return Stream.of(Format.values()).filter(format -> flat || (format != Format.CSV && format != Format.TSV));
    }

    private void checkRoundTrip(EventLog log, Format format) {
        ReadableStream original = log.stream("original");
        Path exported = directory.resolve("exported." + format);
        Export.of(original).lossless().to(exported);
        Import.from(exported).into(log, format.toString());
        ReadableStream copy = log.stream(format.toString());

        assertThat(copy.endOffset()).as("rows after %s", format).isEqualTo(original.endOffset());
        try (var expected = original.rows().reader();
                var found = copy.rows().reader()) {
            var copies = found.iterator();
            for (var event : expected) {
                Row row = copies.next().value();
                if (!row.equals(event.value())) {
                    assertThat(row.toMap())
                            .as("row %d after %s", event.offset(), format)
                            .isEqualTo(event.value().toMap());
                }
            }
        }
    }
}
