package dev.silt.formats.internal.avro;

import static java.util.Objects.requireNonNull;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** Plans the writing of a table's fields. */
final class Encodings {
    private final List<String> notes = new ArrayList<>();
    private int namedTypes;

    Encoding rows(List<Field> fields, Survey values) {
        return record("Row", fields, values, "");
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    private Encoding of(FieldType type, Survey values, String path) {
        return switch (type) {
            case Scalar scalar -> ScalarEncodings.of(scalar, values, fact -> note(path, fact));
            case FieldType.EnumOf(List<String> constants) -> enumOf(constants, path);
            case FieldType.OptionalOf(FieldType value) ->
                of(value, values, path).optional();
            case FieldType.ListOf(FieldType item) -> list(of(item, values.parts.getFirst(), path));
            case FieldType.MapOf(FieldType value) -> map(of(value, values.parts.getFirst(), path));
            case FieldType.RecordOf(List<Field> fields) -> record("Record" + ++namedTypes, fields, values, path + ".");
        };
    }

    private void note(String path, String fact) {
        notes.add("Column '" + path + "' " + fact + ".");
    }

    private Encoding enumOf(List<String> constants, String path) {
        List<String> symbols = AvroNames.legal(constants);
        Schema schema = Schema.createEnum("Enum" + ++namedTypes, null, null, symbols);
        if (!symbols.equals(constants)) {
            schema.addProp(AvroNames.SYMBOLS, constants);
            note(path, "has constants that Avro forbids, which are spelled with underscores");
        }
        Map<Object, Integer> ordinals = new HashMap<>();
        constants.forEach(constant -> ordinals.put(constant, ordinals.size()));
        return new Encoding(schema, (out, value) -> out.writeEnum(requireNonNull(ordinals.get(value))));
    }

    private static Encoding list(Encoding item) {
        return new Encoding(Schema.createArray(item.schema()), (out, value) -> {
            out.writeArrayStart();
            out.setItemCount(((List<?>) value).size());
            for (Object each : (List<?>) value) {
                out.startItem();
                item.write(out, each);
            }
            out.writeArrayEnd();
        });
    }

    private static Encoding map(Encoding item) {
        return new Encoding(Schema.createMap(item.schema()), (out, value) -> {
            out.writeMapStart();
            out.setItemCount(((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                out.startItem();
                out.writeString((String) entry.getKey());
                item.write(out, entry.getValue());
            }
            out.writeMapEnd();
        });
    }

    private Encoding record(String name, List<Field> fields, Survey values, String prefix) {
        List<String> legal = AvroNames.legal(fields.stream().map(Field::name).toList());
        List<Schema.Field> declared = new ArrayList<>();
        List<Encoding> parts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            String own = fields.get(i).name();
            Encoding part = of(fields.get(i).type(), values.parts.get(i), prefix + own);
            parts.add(part);
            Object fallback = part.schema().isNullable() ? Schema.Field.NULL_DEFAULT_VALUE : null;
            declared.add(new Schema.Field(legal.get(i), part.schema(), null, fallback));
            if (!own.equals(legal.get(i))) {
                declared.getLast().addProp(AvroNames.NAME, own);
                note(prefix + own, "is named '" + legal.get(i) + "', since Avro forbids its own name");
            }
        }
        return new Encoding(Schema.createRecord(name, null, null, false, declared), (out, value) -> {
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).write(out, ((Row) value).get(i));
            }
        });
    }
}
