package dev.silt.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.EventLog;
import dev.silt.formats.FormatException;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroTest {
    @TempDir
    Path directory;

    /** Has the library write a block for each datum, which is given in Avro's JSON encoding. */
    private Path write(String codec, String schemaText, String... data) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText.replace('\'', '"'));
        Path file = directory.resolve("in.avro");
        try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            out.setCodec(CodecFactory.fromString(codec)).create(schema, file.toFile());
            for (String datum : data) {
                out.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, datum.replace('\'', '"'))));
                out.sync();
            }
        }
        return file;
    }

    private List<Row> rows(Import source) {
        try (EventLog log = EventLog.open(directory.resolve("log"))) {
            source.into(log, "s");
            return ExactFormatsTest.rowsOf(log, "s");
        }
    }

    private List<Object> values(Import source) {
        return rows(source).stream().map(row -> row.get("value")).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
    void eachCodecIsRead(String codec) throws IOException {
        assertThat(values(Import.from(write(codec, "'long'", "1", "2")))).containsExactly(1L, 2L);
    }

    @Test
    void logicalTypesBecomeTheirValues() throws IOException {
        Path file = write(
                "null",
                """
                {'type': 'record', 'name': 'R', 'fields': [
                  {'name': 'at', 'type': {'type': 'long', 'logicalType': 'timestamp-millis'}},
                  {'name': 'time', 'type': {'type': 'int', 'logicalType': 'time-millis'}},
                  {'name': 'price', 'type': {'type': 'fixed', 'name': 'F', 'size': 1, 'logicalType': 'decimal', 'precision': 2, 'scale': 1}},
                  {'name': 'big', 'type': {'type': 'bytes', 'logicalType': 'big-decimal'}},
                  {'name': 'day', 'type': [{'type': 'int', 'logicalType': 'date'}, 'null']}]}""",
                "{'at': -1, 'time': 1500, 'price': 'ÿ', 'big': '\\u0002\\u0007\\u0004', 'day': {'int': 1}}");

        assertThat(rows(Import.from(file)).getFirst().toMap().values())
                .map(String::valueOf)
                .containsExactly("1969-12-31T23:59:59.999Z", "00:00:01.500", "-0.1", "0.07", "1970-01-02");
    }

    @Test
    void unionsAndRecursiveRecordsBecomeJson() throws IOException {
        Path file = write(
                "null",
                """
                {'type': 'record', 'name': 'Node', 'fields': [
                  {'name': 'plain', 'type': ['int', 'string']},
                  {'name': 'alike', 'type': ['null', 'bytes', 'string']},
                  {'name': 'next', 'type': ['null', 'Node']}]}""",
                "{'plain': {'int': 1}, 'alike': {'string': 'a'}, 'next': {'Node': {'plain': {'string': 'b'}, 'alike': null, 'next': null}}}");

        assertThat(rows(Import.from(file)).getFirst().toMap().values())
                .containsExactly("1", "{\"string\":\"a\"}", "{\"plain\":\"b\",\"alike\":null,\"next\":null}");
    }

    @Test
    void aClassThatTheSchemaNamesIsIgnored() throws IOException {
        Path file = write("null", "{'type': 'string', 'java-class': 'java.math.BigInteger'}", "'007'");

        assertThat(values(Import.from(file))).containsExactly("007");
    }

    @Test
    void aChosenTypeIsGivenOnlyIfNoValueChanges() throws IOException {
        Path file = write("null", "'long'", "1", "16777217");

        assertThatThrownBy(() -> rows(Import.from(file).type("value", Scalar.FLOAT)))
                .hasMessageContainingAll("row 2", "16777217");
        assertThat(values(Import.from(file).type("value", Scalar.INT))).containsExactly(1, 16777217);
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException {
        Path file = write("null", "'long'", "1", "2");
        byte[] whole = Files.readAllBytes(file);
        int blockBytes = 19;
        for (int cut = 1; cut < blockBytes; cut++) {
            Files.write(file, Arrays.copyOf(whole, whole.length - cut));
            assertThatThrownBy(() -> rows(Import.from(file)))
                    .isInstanceOf(FormatException.class)
                    .hasMessageContaining("cut short");
        }
    }

    @Test
    void rowsAfterAnEmptyBlockAreRead() throws IOException {
        Path file = write("null", "'long'", "1");
        byte[] whole = Files.readAllBytes(file);
        ByteBuffer longer = ByteBuffer.allocate(whole.length + 37).put(whole);
        longer.put(new byte[2]).put(whole, whole.length - 16, 16).put(whole, whole.length - 19, 19);
        Files.write(file, longer.array());

        assertThat(values(Import.from(file))).containsExactly(1L, 1L);
    }

    @Test
    void aStringLongerThanItsBlockIsRefusedWithItsRow() throws IOException {
        Path file = write("null", "'string'", "'a'", "'b'");
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 18] = 100;
        Files.write(file, bytes);

        assertThatThrownBy(() -> rows(Import.from(file)))
                .isInstanceOf(FormatException.class)
                .hasMessageContainingAll("row 2", "50 bytes");
    }

    @Test
    void theLibraryReadsAnExport() throws IOException {
        record Sale(Instant at, BigDecimal cost$, Optional<String> note) {}
        Path file = directory.resolve("out.avro");
        try (EventLog log = EventLog.open(directory.resolve("log"))) {
            log.stream("s", Sale.class)
                    .append(new Sale(Instant.ofEpochSecond(1), new BigDecimal("0.65"), Optional.empty()));
            assertThat(Export.of(log.stream("s")).to(file).notes())
                    .singleElement()
                    .asString()
                    .contains("cost_");
        }
        try (DataFileReader<GenericRecord> in = new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
            assertThat(in.getSchema().toString()).contains("timestamp-micros", "\"scale\":2");
            assertThat(in.next()).hasToString("{\"at\": 1000000, \"cost_\": \"A\", \"note\": null}");
        }
    }
}
