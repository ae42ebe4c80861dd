package dev.silt.formats.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.TypedStream;
import dev.silt.files.Export;
import dev.silt.files.Import;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetExportTest extends Workbench {
    private static final UUID ID = UUID.fromString("f23e4567-e89b-12d3-a456-426614174000");

    @Test
    void everyTypeComesBackAloneAndNested() {
        Map<FieldType, Object> samples = new LinkedHashMap<>();
        List<String> texts = List.of(
                "true",
                "-128",
                "-32768",
                "é",
                "-7",
                "9223372036854775807",
                "-0.0",
                "NaN",
                "-1.50",
                "a😀",
                "{\"a\":[1]}",
                "00ff",
                ID.toString(),
                "1969-12-31T23:59:59.999999Z",
                "0001-01-01",
                "2024-02-29T01:02:03");
        for (Scalar type : Scalar.values()) {
            samples.put(type, type.parse(texts.get(samples.size())));
        }
        samples.put(FieldType.enumOf("a,b", "c d"), "c d");
        samples.put(FieldType.recordOf(), Row.of());
        Schema.Builder builder = Schema.builder();
        Map<String, Object> full = new LinkedHashMap<>();
        Map<String, Object> sparse = new LinkedHashMap<>();
        samples.forEach((type, value) -> {
            String name = "f." + full.size();
            FieldType items = FieldType.listOf(FieldType.optional(type));
            builder.field(name, type)
                    .field(name + "n", FieldType.optional(FieldType.mapOf(FieldType.recordOf(Field.of("x", items)))));
            full.put(name, value);
            full.put(name + "n", Map.of("k", Row.of("x", Arrays.asList(value, null)), "", Row.of("x", List.of())));
            sparse.put(name, value);
            sparse.put(name + "n", null);
        });
        List<Row> rows = List.of(Row.from(full), Row.from(sparse), Row.from(full));
        Schema schema = builder.build();

        export(schema, rows);

        assertThat(imported()).isEqualTo(rows);
        assertThat(Import.from(file())
                        .into(log, "again")
                        .schema()
                        .types()
                        .getFirst()
                        .fields())
                .hasToString(schema.types().getFirst().fields().toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DECIMAL   | 1.50 -2.25 0.00                           | DECIMAL(18,2)  |
            DECIMAL   | 1.5 2.25 100 0                            | DECIMAL(18,2)  | several scales
            DECIMAL   | 1E+3 0E+3 5                               | DECIMAL(18,0)  | several scales
            DECIMAL   | -1234567890123456789012345.5 1.0          | DECIMAL(38,1)  |
            DECIMAL   | 1.5 1.50                                  | VARCHAR        | trailing zeros
            DECIMAL   | 1E+999999999 1                            | VARCHAR        | 38 digits
            DATE_TIME | 1969-12-31T23:59:59.000000001             | TIMESTAMP_NS   | nanoseconds
            DATE_TIME | 9999-12-31T23:59:59.999999                | TIMESTAMP      |
            DATE_TIME | 9999-12-31T23:59:59.999999999             | VARCHAR        | too far
            INSTANT   | -1000000000-01-01T00:00:00Z               | VARCHAR        | too far
            DATE      | +999999999-12-31 2024-01-01               | VARCHAR        | too far
            CHAR      | a                                         | VARCHAR        | chars
            CHAR      | a \uD800                                  | USMALLINT      | surrogate
            JSON      | [1                                        | VARCHAR        | not valid JSON
            JSON      | [1] "a"                                   | JSON           |
            """)
    void valuesChooseAFormThatKeepsThem(Scalar type, String values, String stored, String note) throws SQLException {
        List<Row> rows = Stream.of(values.split(" "))
                .map(text -> Row.of("v", type.parse(text)))
                .toList();

        List<String> notes = export(Schema.builder().field("v", type).build(), rows);

        assertThat(imported()).isEqualTo(rows);
        assertThat(duck("select typeof(v), count(distinct v) > 0 from FILE group by 1"))
                .containsExactly(stored, "true");
        assertThat(notes)
                .hasSize(note == null ? 0 : 1)
                .allSatisfy(text -> assertThat(text).contains("'v'", note));
    }

    @Test
    void theBitsOfANanAreKept() {
        List<Long> bits = List.of(0x7ff8000000000123L, 0x7ff8000000000000L, 0xfff8000000000000L);
        List<Long> many =
                Collections.nCopies(50, bits).stream().flatMap(List::stream).toList();
        export(
                Schema.builder().field("v", Scalar.DOUBLE).build(),
                many.stream()
                        .map(each -> Row.of("v", Double.longBitsToDouble(each)))
                        .toList());

        assertThat(imported())
                .map(row -> Double.doubleToRawLongBits(row.getDouble("v")))
                .isEqualTo(many);
    }

    @Test
    void duckDbReadsTheSameValues() throws SQLException {
        Schema schema = Schema.builder()
                .field("id", Scalar.UUID)
                .field("at", Scalar.INSTANT)
                .field("day", Scalar.DATE)
                .field("wide", Scalar.DECIMAL)
                .field("tags", FieldType.mapOf(FieldType.listOf(FieldType.optional(Scalar.BYTE))))
                .field("who", FieldType.recordOf(Field.of("name", Scalar.STRING)))
                .build();
        export(
                schema,
                List.of(Row.of(
                        "id",
                        ID,
                        "at",
                        Instant.ofEpochSecond(-1, 5000),
                        "day",
                        LocalDate.of(1900, 3, 1),
                        "wide",
                        new BigDecimal("-12345678901234567890.12"),
                        "tags",
                        Map.of("a", Arrays.asList(-1, null)),
                        "who",
                        Row.of("name", "Åsa"))));

        assertThat(duck("select id::text, epoch_us(\"at\"), day::text, wide::text, tags::text, who.name from FILE"))
                .containsExactly(
                        ID.toString(), "-999995", "1900-03-01", "-12345678901234567890.12", "{a=[-1, NULL]}", "Åsa");
        assertThat(duck("select list(distinct compression)::text from parquet_metadata(FILE)"))
                .containsExactly("[ZSTD]");
    }

    @Test
    void largeRowsAreSplitIntoRowGroups() throws SQLException {
        TypedStream<Row> stream =
                log.stream("large", Schema.builder().field("v", Scalar.STRING).build());
        IntStream.range(0, 70).forEach(i -> stream.append(Row.of("v", "x".repeat(1 << 20))));
        Export.of(log.stream("large")).to(file());

        assertThat(duck("select num_row_groups, num_rows from parquet_file_metadata(FILE)"))
                .containsExactly("2", "70");
    }

    @Test
    void anEmptyStreamKeepsItsColumns() throws SQLException {
        export(Schema.builder().field("v", Scalar.DECIMAL).build(), List.of());

        assertThat(duck("select count(v) from FILE")).containsExactly("0");
        assertThat(imported()).isEmpty();
    }
}
