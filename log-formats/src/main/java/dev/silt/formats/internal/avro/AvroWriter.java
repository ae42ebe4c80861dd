package dev.silt.formats.internal.avro;

import dev.silt.formats.internal.ExportTable;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.Deflater;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;

/** Writes an Avro data file with deflate, the one compression that every reader must have. */
public final class AvroWriter {
    private AvroWriter() {}

    private record RowWriter(Encoding rows) implements DatumWriter<Row> {
        @Override
        public void setSchema(Schema schema) {
            // It is the encoding's own.
        }

        @Override
        public void write(Row row, Encoder out) throws IOException {
            rows.write(out, row);
        }
    }

    /** Returns the notes. */
    public static List<String> write(ExportTable table, OutputStream out) throws IOException {
        List<String> names =
                List.copyOf(table.fields().stream().map(Field::name).toList());
        Survey survey = new Survey(new FieldType.RecordOf(table.fields()));
        if (survey.isNeeded) {
            table.forEach(values -> survey.see(Row.wrap("", names, values)));
        }
        Encodings encodings = new Encodings();
        Encoding rows = encodings.rows(table.fields(), survey);
        try (DataFileWriter<Row> file = new DataFileWriter<>(new RowWriter(rows))) {
            file.setCodec(CodecFactory.deflateCodec(Deflater.BEST_SPEED)).create(rows.schema(), out);
            table.forEach(values -> file.append(Row.wrap("", names, values)));
        }
        return encodings.notes();
    }
}
