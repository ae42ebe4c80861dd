package dev.silt.formats.internal.json;

import dev.silt.formats.internal.ExportTable;
import dev.silt.schema.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.exc.JacksonIOException;

/** Writes a table as one object a line, bare or within an array. */
public final class JsonWriter {
    private JsonWriter() {}

    /** Returns notes for the user. */
    public static List<String> write(ExportTable table, boolean asArray, OutputStream out) throws IOException {
        try (JsonGenerator json = JsonValues.generator(out)) {
            JsonValues values = new JsonValues(json);
            json.writeRaw(asArray ? "[" : "");
            table.forEach(row -> {
                if (asArray) {
                    json.writeRaw(table.rows() == 0 ? "\n" : ",\n");
                }
                json.writeStartObject();
                for (int i = 0; i < row.length; i++) {
                    Field field = table.fields().get(i);
                    values.writeProperty(field.name(), field.type(), row[i]);
                }
                json.writeEndObject();
                if (!asArray) {
                    json.writeRaw('\n');
                }
            });
            json.writeRaw(asArray ? "\n]\n" : "");
            return values.notes();
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }
}
