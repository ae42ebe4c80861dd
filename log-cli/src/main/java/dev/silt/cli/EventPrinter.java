package dev.silt.cli;

import dev.silt.cli.ReadCommand.Format;
import dev.silt.schema.Row;
import dev.silt.stream.Event;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Prints each event of a typed stream as one JSON object, with every value exact. */
final class EventPrinter {
    private final JsonLines lines;
    private final JsonGenerator json;

    private EventPrinter(Output out) {
        lines = new JsonLines(out);
        json = lines.json;
    }

    static Consumer<Event<Row>> of(Format format, Output out) {
        EventPrinter printer = new EventPrinter(out);
        return format == Format.TEXT ? printer::printFields : printer::printWhole;
    }

    private void printFields(Event<Row> event) {
        lines.start();
        writeFields(event.value());
        lines.end();
    }

    private void printWhole(Event<Row> event) {
        lines.startEntry(event);
        json.writeStringProperty("_type", event.value().type());
        writeFields(event.value());
        if (event.metadata().length > 0) {
            writeMetadata(event.metadata());
        }
        lines.end();
    }

    /** Base64 goes under the same name, since a field could have any other. */
    private void writeMetadata(byte[] metadata) {
        if (!lines.writeIfText("_metadata", metadata)) {
            json.writeName("_metadata");
            writeValue(Map.of("base64", metadata));
        }
    }

    private void writeFields(Row row) {
        for (int i = 0; i < row.names().size(); i++) {
            json.writeName(row.names().get(i));
            writeValue(row.get(i));
        }
    }

    /** The generator writes NaN and the infinities as strings. */
    private void writeValue(@Nullable Object value) {
        switch (value) {
            case null -> json.writeNull();
            case Boolean flag -> json.writeBoolean(flag);
            case Float number -> json.writeNumber(number);
            case Double number -> json.writeNumber(number);
            case BigDecimal number -> json.writeNumber(number);
            case Number integer -> json.writeNumber(integer.longValue());
            case byte[] bytes -> json.writeBinary(bytes);
            case LocalDateTime time -> json.writeString(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
            case Row row -> writeValue(row.toMap());
            case List<?> items -> {
                json.writeStartArray();
                items.forEach(this::writeValue);
                json.writeEndArray();
            }
            case Map<?, ?> map -> {
                json.writeStartObject();
                map.forEach((key, item) -> {
                    json.writeName(key.toString());
                    writeValue(item);
                });
                json.writeEndObject();
            }
            default -> json.writeString(value.toString());
        }
    }
}
