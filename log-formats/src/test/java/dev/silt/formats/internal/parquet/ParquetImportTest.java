package dev.silt.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.silt.files.Export;
import dev.silt.files.Import;
import dev.silt.formats.FormatException;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetImportTest extends Workbench {
    @Test
    void duckDbTypesKeepTheirValues() throws SQLException {
        duck("""
                copy (select 255::utinyint a, 65535::usmallint b, 4294967295::uinteger c, 18446744073709551615::ubigint d,
                  -1.5::decimal(4,2) e, -1.5::decimal(30,3) f, '1969-12-31 23:59:59.999'::timestamp_ms g,
                  '2024-01-01 00:00:00.000000001'::timestamp_ns h, time '01:02:00' i, interval '1 month 2 days 3 seconds' j,
                  'b'::enum('a', 'b') k, '[1]'::json l, [[1, null], [], null] m, map {'x': {'y': 1.5::float}} n, map {1: 'one'} o,
                  'f23e4567-e89b-12d3-a456-426614174000'::uuid p, null::text q) to FILE""");

        assertThat(imported())
                .containsExactly(Row.of(
                        "a",
                        (short) 255,
                        "b",
                        65535,
                        "c",
                        4294967295L,
                        "d",
                        new BigDecimal("18446744073709551615"),
                        "e",
                        new BigDecimal("-1.50"),
                        "f",
                        new BigDecimal("-1.500"),
                        "g",
                        LocalDateTime.parse("1969-12-31T23:59:59.999"),
                        "h",
                        LocalDateTime.parse("2024-01-01T00:00:00.000000001"),
                        "i",
                        "01:02:00",
                        "j",
                        Row.of("months", 1L, "days", 2L, "millis", 3000L),
                        "k",
                        "b",
                        "l",
                        "[1]",
                        "m",
                        Arrays.asList(Arrays.asList(1, null), List.of(), null),
                        "n",
                        Map.of("x", Row.of("y", 1.5f)),
                        "o",
                        List.of(Row.of("key", 1, "value", "one")),
                        "p",
                        UUID.fromString("f23e4567-e89b-12d3-a456-426614174000"),
                        "q",
                        null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "gzip", "lz4", "zstd, parquet_version v2"})
    void eachCodecIsRead(String codec) throws SQLException {
        duck("copy (select i, 'n' || i % 7 s from range(5000) t(i)) to FILE (row_group_size 2048, compression " + codec
                + ")");

        assertThat(imported())
                .isEqualTo(LongStream.range(0, 5000)
                        .mapToObj(i -> Row.of("i", i, "s", "n" + i % 7))
                        .toList());
    }

    @Test
    void hadoopsLz4BlocksAndBareOnesAreRead() throws IOException {
        byte[] plain = "abc".repeat(100).getBytes(UTF_8);
        byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(plain);
        byte[] framed = ByteBuffer.allocate(8 + block.length)
                .putInt(plain.length)
                .putInt(block.length)
                .put(block)
                .array();

        assertThat(Codecs.decompress(CompressionCodecName.LZ4, framed, plain.length))
                .isEqualTo(plain);
        assertThat(Codecs.decompress(CompressionCodecName.LZ4, block, plain.length))
                .isEqualTo(plain);
    }

    @ParameterizedTest
    @EnumSource
    void legacyListsAndInt96AreRead(ParquetProperties.WriterVersion version) throws IOException {
        write(version, """
                message m {
                  repeated int32 bare;
                  optional group two (LIST) { repeated int32 item; }
                  optional group avro (LIST) { repeated group array { required int32 x; } }
                  optional group old (MAP) { repeated group map (MAP_KEY_VALUE) { required binary key (ENUM); optional int32 value; } }
                  required int96 at;
                }""", row -> {
            row.append("bare", 1).append("bare", 2).append("at", new NanoTime(2_440_589, 5));
            row.addGroup("two").append("item", 3);
            row.addGroup("avro").addGroup("array").append("x", 4);
            row.addGroup("old").addGroup("map").append("key", "k").append("value", 5);
        });

        assertThat(imported())
                .containsExactly(Row.of(
                        "bare",
                        List.of(1, 2),
                        "two",
                        List.of(3),
                        "avro",
                        List.of(Row.of("x", 4)),
                        "old",
                        Map.of("k", 5),
                        "at",
                        LocalDateTime.of(1970, 1, 2, 0, 0, 0, 5)));
    }

    @Test
    void aColumnTakesAChosenTypeIfItsValuesFit() throws SQLException {
        duck("copy (select 300 a, '7' b, {'x': [1]} c, encode('é') d) to FILE");

        assertThat(imported(Import.from(file())
                        .type("a", Scalar.STRING)
                        .type("b", Scalar.LONG)
                        .type("c", Scalar.JSON)
                        .type("d", Scalar.STRING)))
                .containsExactly(Row.of("a", "300", "b", 7L, "c", "{\"x\":[1]}", "d", "é"));
        assertThatThrownBy(() -> imported(Import.from(file()).type("a", Scalar.BYTE)))
                .isInstanceOf(FormatException.class)
                .hasMessageContainingAll("row 1", "300");
    }

    @Test
    void textThatIsNotUtf8IsRefused() throws IOException {
        write(
                ParquetProperties.WriterVersion.PARQUET_1_0,
                "message m { required binary s (STRING); }",
                row -> row.append("s", Binary.fromConstantByteArray(new byte[] {-1})));

        assertRefused("'s' holds text that is not UTF-8");
    }

    @Test
    void anUnknownCodecIsNamed() throws SQLException {
        duck("copy (select 1 a) to FILE (compression brotli)");

        assertRefused("BROTLI cannot be read");
    }

    @Test
    void aForeignCutOrDamagedFileIsRefused() throws IOException {
        export(
                Schema.builder().field("v", Scalar.LONG).build(),
                LongStream.range(0, 1000).mapToObj(i -> Row.of("v", i)).toList());
        byte[] whole = Files.readAllBytes(file());

        Files.writeString(file(), "a,b\n1,2\n");
        assertRefused("is not a Parquet file");
        Files.write(file(), Arrays.copyOf(whole, whole.length - 1));
        assertRefused("is cut short");
        whole[100] ^= 1;
        Files.write(file(), whole);
        assertRefused("in column 'v', a page does not match its checksum");
        whole[whole.length - 5] = 0x7f;
        Files.write(file(), whole);
        assertRefused("its footer cannot be");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cloudwatch-metrics",
                "houston-flights-2011",
                "machine-temperature",
                "mongod-log",
                "nyc-taxi-2019-2020",
                "nyc-weather-2013"
            })
    void realDataFromDuckDbReturnsToItUnchanged(String name) throws SQLException {
        Path csv = Path.of(System.getenv().getOrDefault("SILT_DATA", "../../shared/data"), "csv", name + ".csv");
        assumeTrue(Files.exists(csv), csv + " is absent");
        Path original = directory.resolve("original.parquet");
        duck("copy (from read_csv(" + quoted(csv) + ", nullstr = ['', 'NA'], sample_size = 5000) limit 5000) to "
                + quoted(original));

        long rows = Import.from(original).into(log, "real").rows();
        Export.of(log.stream("real")).to(file());

        assertThat(rows).isPositive();
        assertThat(duck("select (select count(*) from FILE), count(*) from (from " + quoted(original)
                        + " except all from FILE)"))
                .containsExactly(Long.toString(rows), "0");
    }

    private void assertRefused(String cause) {
        assertThatThrownBy(() -> Import.from(file()).into(log, "refused"))
                .isInstanceOf(FormatException.class)
                .hasMessageContainingAll("table.parquet", cause);
        assertThat(log.streamNames()).doesNotContain("refused");
    }

    /** One row, in forms that DuckDB does not write. */
    private void write(ParquetProperties.WriterVersion version, String schemaText, Consumer<Group> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(schemaText);
        Group row = new SimpleGroup(schema);
        fill.accept(row);
        ParquetProperties properties =
                ParquetProperties.builder().withWriterVersion(version).build();
        ColumnChunkPageWriteStore pages =
                new ColumnChunkPageWriteStore(Codecs.ZSTD, schema, properties.getAllocator(), 64, true);
        ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
        RecordConsumer records = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
        new GroupWriter(records, schema).write(row);
        records.flush();
        columns.flush();
        try (OutputStream out = Files.newOutputStream(file());
                ParquetFileWriter writer = new ParquetFileWriter(
                        new StreamFile(out), schema, ParquetFileWriter.Mode.CREATE, 0, 0, 64, 64, true)) {
            writer.start();
            writer.startBlock(1);
            pages.flushToFileWriter(writer);
            writer.endBlock();
            writer.end(Map.of());
        }
    }
}
