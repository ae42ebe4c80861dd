package dev.silt.formats.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.silt.formats.FormatException;
import dev.silt.formats.internal.ExportTable;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/** Writes a table as Parquet, compressed with zstd, with one row group in memory. */
public final class ParquetTableWriter {
    private static final int STATISTICS_BYTES = 64;
    private static final ParquetProperties PROPERTIES = ParquetProperties.builder()
            .withStatisticsTruncateLength(STATISTICS_BYTES)
            .build();

    private final List<Encoder.Leaf> leaves = new ArrayList<>();
    private final List<Encoder.Slot> columns;
    private final MessageType schema;
    private RowGroup rowGroup;

    private ParquetTableWriter(ExportTable table) throws IOException {
        columns = slots(table.fields(), Place.ROOT);
        if (!leaves.stream().allMatch(leaf -> leaf.survey instanceof Survey.Settled)) {
            table.forEach(values -> columns.forEach(column -> column.see(values[column.index()])));
        }
        schema = new MessageType(
                "schema", columns.stream().map(Encoder.Slot::type).toList());
        rowGroup = new RowGroup(schema, PROPERTIES);
    }

    /** Returns notes on the columns that took another form. */
    public static List<String> write(ExportTable table, OutputStream out) throws IOException {
        if (table.fields().isEmpty()) {
            throw new FormatException(
                    "Parquet needs a column, and the stream has no fields. Export it with its envelope.");
        }
        ParquetTableWriter writer = new ParquetTableWriter(table);
        writer.copy(table, out);
        return writer.notes();
    }

    private void copy(ExportTable table, OutputStream out) throws IOException {
        try (ParquetFileWriter file = new ParquetFileWriter(
                new StreamFile(out),
                schema,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                STATISTICS_BYTES,
                STATISTICS_BYTES,
                true)) {
            file.start();
            table.forEach(values -> {
                rowGroup.addRow(columns, values);
                if (rowGroup.isFull()) {
                    rowGroup.writeTo(file);
                    rowGroup = new RowGroup(schema, PROPERTIES);
                }
            });
            rowGroup.writeTo(file);
            file.end(hints());
        }
    }

    private Map<String, String> hints() {
        return leaves.stream()
                .filter(leaf -> leaf.form().hint() != null)
                .collect(Collectors.toMap(
                        leaf -> Hints.key(leaf.place),
                        leaf -> requireNonNull(leaf.form().hint())));
    }

    private List<String> notes() {
        return leaves.stream()
                .filter(leaf -> leaf.form().note() != null)
                .map(leaf -> "Column '" + leaf.place + "' " + leaf.form().note())
                .toList();
    }

    private List<Encoder.Slot> slots(List<Field> fields, Place place) {
        List<Encoder.Slot> slots = new ArrayList<>();
        fields.forEach(field -> slots.add(slot(slots.size(), field.type(), place.child(field.name()))));
        return slots;
    }

    private Encoder.Slot slot(int index, FieldType type, Place place) {
        return new Encoder.Slot(
                place.path().getLast(), index, type instanceof FieldType.OptionalOf, encoder(type, place));
    }

    private Encoder encoder(FieldType type, Place place) {
        return switch (type) {
            case Scalar scalar -> leaf(place, Surveys.of(scalar));
            case FieldType.EnumOf(List<String> constants) -> leaf(place, Surveys.enumOf(constants));
            case FieldType.OptionalOf(FieldType value) -> encoder(value, place);
            case FieldType.RecordOf(List<Field> fields) ->
                fields.isEmpty() ? leaf(place, Surveys.emptyRecord()) : new Encoder.OfRecord(slots(fields, place));
            case FieldType.ListOf(FieldType item) ->
                new Encoder.OfList(slot(0, item, place.level(Encoder.LIST).level(Encoder.ELEMENT)));
            case FieldType.MapOf(FieldType value) -> {
                Place entry = place.level(Encoder.KEY_VALUE);
                yield new Encoder.OfMap(
                        slot(0, Scalar.STRING, entry.level(Encoder.KEY)), slot(1, value, entry.level(Encoder.VALUE)));
            }
        };
    }

    private Encoder leaf(Place place, Survey survey) {
        leaves.add(new Encoder.Leaf(place, survey));
        return leaves.getLast();
    }
}
