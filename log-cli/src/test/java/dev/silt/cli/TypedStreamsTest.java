package dev.silt.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.silt.EventLog;
import dev.silt.TypedStream;
import dev.silt.reader.ReadOnlyLog;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import dev.silt.stream.ColumnInfo;
import dev.silt.stream.ReadableStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts each test with a stream "s" of six letters, a day apart: two sealed segments of two, and an active one. */
class TypedStreamsTest extends CommandFixture {
    private static final Instant MARCH = Instant.parse("2026-03-01T00:00:00Z");
    private static final Schema LETTERS =
            Schema.builder().type("Letter").field("v", Scalar.STRING).build();

    sealed interface Account {}

    record Opened(String owner) implements Account {}

    record Paid(long cents) implements Account {}

    @BeforeEach
    void writeThreeSegments() {
        write("s", LETTERS, stream -> {
            for (int day = 0; day < 6; day++) {
                stream.append(MARCH.plus(Duration.ofDays(day)), Row.of("v", Character.toString('a' + day)));
                if (day == 1 || day == 3) {
                    stream.seal();
                }
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "--format text, abcdef",
        "--from 1 --limit 4, bcde",
        "--from 6, ''",
        "--limit 0 --follow, ''",
        "--since 2026-03-04, def",
        "--backward, fedcba",
        "--backward --limit 3, fed",
        "--backward --from 4 --since 2026-03-02, edcb"
    })
    void selectsEvents(String options, String expected) {
        assertThat(silt("read DIR s " + options).lines()).isEqualTo(letters(expected));
    }

    @Test
    void anOffsetPastTheEndIsRefused() {
        silt("read DIR s --from 7").failsWith(1, "Valid offsets are 0 to 6");
    }

    @Test
    void jsonLinesNameTheTypeAndCarryMetadata() {
        try (EventLog events = EventLog.open(log)) {
            TypedStream<Account> accounts = events.stream("accounts", Account.class);
            accounts.append(MARCH, new Opened("Ada"));
            accounts.append(MARCH, new Paid(5), bytes("m"));
            accounts.append(MARCH, new Paid(-1), bytes("\377"));
        }
        assertThat(silt("read DIR accounts --format jsonl").out()).isEqualTo("""
                {"_offset":0,"_timestamp":"2026-03-01T00:00:00Z","_type":"Opened","owner":"Ada"}
                {"_offset":1,"_timestamp":"2026-03-01T00:00:00Z","_type":"Paid","cents":5,"_metadata":"m"}
                {"_offset":2,"_timestamp":"2026-03-01T00:00:00Z","_type":"Paid","cents":-1,"_metadata":{"base64":"/w=="}}
                """);
    }

    static Stream<Arguments> values() {
        return Stream.of(
                arguments(Scalar.BOOLEAN, true, "true"),
                arguments(Scalar.BYTE, (byte) -128, "-128"),
                arguments(Scalar.LONG, Long.MAX_VALUE, "9223372036854775807"),
                arguments(Scalar.CHAR, '\ud800', "'\\uD800'"),
                arguments(Scalar.FLOAT, 0.1f, "0.1"),
                arguments(Scalar.FLOAT, Float.NEGATIVE_INFINITY, "'-Infinity'"),
                arguments(Scalar.DOUBLE, 0.1 + 0.2, "0.30000000000000004"),
                arguments(Scalar.DOUBLE, -0.0, "-0.0"),
                arguments(Scalar.DOUBLE, Double.NaN, "'NaN'"),
                arguments(Scalar.DECIMAL, new BigDecimal("123456789012345678901.500"), "123456789012345678901.500"),
                arguments(Scalar.DECIMAL, new BigDecimal("1E+1000000"), "1E+1000000"),
                arguments(Scalar.STRING, "\"é\n", "'\\'\303\251\\n'"),
                arguments(Scalar.BYTES, bytes("\377".repeat(90)), "'" + "/".repeat(120) + "'"),
                arguments(Scalar.UUID, new UUID(0, 1), "'00000000-0000-0000-0000-000000000001'"),
                arguments(Scalar.INSTANT, MARCH.plusNanos(1), "'2026-03-01T00:00:00.000000001Z'"),
                arguments(Scalar.DATE, LocalDate.of(2026, 3, 1), "'2026-03-01'"),
                arguments(Scalar.DATE_TIME, LocalDateTime.of(2026, 3, 1, 9, 30), "'2026-03-01T09:30:00'"),
                arguments(FieldType.enumOf("ON", "OFF"), "OFF", "'OFF'"),
                arguments(FieldType.optional(Scalar.INT), null, "null"),
                arguments(FieldType.listOf(FieldType.optional(Scalar.INT)), Arrays.asList(1, null), "[1,null]"),
                arguments(
                        FieldType.mapOf(FieldType.recordOf(Field.of("x", Scalar.SHORT))),
                        Map.of("k", Row.of("x", 7)),
                        "{'k':{'x':7}}"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueIsPrintedExactlyBeforeAndAfterSealing(FieldType type, @Nullable Object value, String json) {
        String expected = "{\"v\":" + json.replace('\'', '"') + "}";
        write("t", Schema.builder().field("v", type).build(), stream -> {
            stream.append(Row.of("v", value));
            stream.seal();
            stream.append(Row.of("v", value));
        });
        assertThat(silt("read DIR t").lines()).containsExactly(expected, expected);
    }

    @Test
    void aFollowerPrintsFieldsThatWereAddedMeanwhile() {
        Schema wider = Schema.builder()
                .type("Letter")
                .field("v", Scalar.STRING)
                .field("n", FieldType.optional(Scalar.INT))
                .build();
        try (EventLog events = EventLog.open(log)) {
            out = new ByteArrayOutputStream() {
                @Override
                public synchronized void write(byte[] bytes, int from, int length) {
                    super.write(bytes, from, length);
                    events.stream("s", wider).append(Row.of("v", "g", "n", 1));
                }
            };
            assertThat(silt("read DIR s --from 5 --follow --limit 2").lines())
                    .containsExactly("{\"v\":\"f\"}", "{\"v\":\"g\",\"n\":1}");
        }
    }

    @ParameterizedTest
    @CsvSource({"--limit 3, ab, abe", "--backward, fe, feba"})
    void readingStopsAtALossUnlessToldToSkipIt(String options, String beforeLoss, String all) throws IOException {
        emptyTheMiddleSegmentsFiles();
        silt("repair DIR --apply");

        Result stopped = silt("read DIR s " + options);
        stopped.failsWith(1, "Offsets 2 to 3", "--skip-lost");
        assertThat(stopped.out().lines()).isEqualTo(letters(beforeLoss));

        Result skipped = silt("read DIR s --skip-lost " + options);
        assertThat(skipped.status()).isZero();
        assertThat(skipped.out().lines()).isEqualTo(letters(all));
    }

    @Test
    void eventsBeforeDamageArePrinted() throws IOException {
        emptyTheMiddleSegmentsFiles();
        Result result = silt("read DIR s");
        result.failsWith(1, "silt verify");
        assertThat(result.out().lines()).isEqualTo(letters("ab"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"info DIR", "info DIR s"})
    void infoShowsTheSchemaAndEachColumnSummedOverSegments(String command) {
        List<String> lines = silt(command).lines();
        assertThat(lines).containsSequence("Schema of s:", "  Letter", "    v: string");
        try (ReadOnlyLog events = ReadOnlyLog.open(log)) {
            ReadableStream stream = events.stream("s");
            List<ColumnInfo> first = stream.columnInfo(stream.segments().get(0));
            List<ColumnInfo> second = stream.columnInfo(stream.segments().get(1));
            assertThat(first).hasSameSizeAs(second).isNotEmpty();
            for (int i = 0; i < first.size(); i++) {
                ColumnInfo column = first.get(i);
                String bytes = " " + (column.bytes() + second.get(i).bytes()) + " ";
                assertThat(lines)
                        .filteredOn(line -> line.startsWith(column.name() + " "))
                        .singleElement()
                        .asString()
                        .contains(column.encoding(), bytes);
            }
        }
    }

    @Test
    void damagedColumnsDoNotHideAnotherStreamsSchema() throws IOException {
        write("t", LETTERS, _ -> {});
        emptyTheMiddleSegmentsFiles();
        Result result = silt("info DIR");
        result.failsWith(1, "cannot be read: s");
        assertThat(result.out()).contains("Schema of t:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"read DIR t", "read DIR t --format jsonl", "info DIR", "info DIR t"})
    void namesAndValuesCannotCommandATerminal(String command) {
        String hostile = "\033[2J\u009b\177\nforged";
        Schema schema = Schema.builder()
                .type(hostile)
                .field(hostile, FieldType.enumOf(hostile))
                .build();
        write("t", schema, stream -> {
            stream.append(Row.of(hostile, hostile));
            stream.seal();
        });
        isTerminal = true;
        assertThat(new String(silt(command).out().getBytes(ISO_8859_1), UTF_8))
                .contains("[2J\\u009b\\u007f")
                .doesNotContain("\033", "\u009b", "\177", "\nforged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"v\":\"g\"}\n"})
    void linesCannotBeAppended(String lines) {
        in = input(lines);
        Result result = silt("append DIR s --print-offsets");
        result.failsWith(1, "'s' is typed", "Nothing was appended");
        assertThat(result.out()).isEmpty();
        assertThat(silt("read DIR s").lines()).isEqualTo(letters("abcdef"));
    }

    private void write(String name, Schema schema, Consumer<TypedStream<Row>> writer) {
        try (EventLog events = EventLog.open(log)) {
            writer.accept(events.stream(name, schema));
        }
    }

    private void emptyTheMiddleSegmentsFiles() throws IOException {
        try (Stream<Path> files = Files.list(log.resolve("s/00000000000000000002.slop"))) {
            for (Path file : files.toList()) {
                Files.write(file, new byte[0]);
            }
        }
    }

    private static List<String> letters(String letters) {
        return letters.chars().mapToObj("{\"v\":\"%c\"}"::formatted).toList();
    }
}
