package dev.silt.formats.internal.avro;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Plans the reading of a file's schema. Values come straight from the bytes, so no name in a file can load a class. */
final class Decodings {
    /** A small schema that uses its records many times over can unfold to any size. */
    private static final int MAX_TYPES = 100_000;

    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> enclosing = new HashSet<>();
    private int types;

    /** Reads each datum as a {@link Row}. One that is no record becomes the column {@code value}. */
    Decoding rows(Schema schema) {
        return schema.getType() == Schema.Type.RECORD
                ? record(schema, "")
                : record(List.of("value"), List.of(of(schema, "value")));
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    static List<Schema> withoutNull(Schema union) {
        return union.getTypes().stream().filter(branch -> !branch.isNullable()).toList();
    }

    private Decoding of(Schema schema, String path) {
        if (++types > MAX_TYPES) {
            throw new IllegalArgumentException("The schema unfolds to more than " + MAX_TYPES + " types");
        }
        return switch (schema.getType()) {
            case RECORD ->
                enclosing.contains(schema.getFullName())
                        ? json(schema, path, "is a record that contains itself")
                        : record(schema, path + ".");
            case UNION ->
                withoutNull(schema).size() == 1
                        ? optional(schema, path)
                        : json(schema, path, "is a union of several types");
            case ARRAY -> list(of(schema.getElementType(), path));
            case MAP -> map(of(schema.getValueType(), path));
            default -> ScalarDecodings.of(schema, fact -> note(path, fact));
        };
    }

    private void note(String path, String fact) {
        notes.add("Column '" + path + "' " + fact + ".");
    }

    private Decoding json(Schema schema, String path, String reason) {
        note(path, reason + ", and is kept as JSON");
        return new Decoding(
                schema.isNullable() ? FieldType.optional(Scalar.JSON) : Scalar.JSON, new JsonDecoding(schema));
    }

    private Decoding optional(Schema union, String path) {
        Decoding value = of(withoutNull(union).getFirst(), path);
        return new Decoding(
                union.isNullable() ? FieldType.optional(value.type()) : value.type(),
                in -> in.oneOf(union.getTypes()).isNullable()
                        ? null
                        : value.read().from(in));
    }

    private static Decoding list(Decoding item) {
        return new Decoding(FieldType.listOf(item.type()), in -> {
            List<@Nullable Object> items = new ArrayList<>();
            in.forEach(() -> items.add(item.read().from(in)));
            return items;
        });
    }

    private static Decoding map(Decoding value) {
        return new Decoding(FieldType.mapOf(value.type()), in -> {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            in.forEach(() -> {
                String key = in.text();
                if (entries.containsKey(key)) {
                    throw new IllegalArgumentException("A map has the key '" + key + "' twice");
                }
                entries.put(key, value.read().from(in));
            });
            return entries;
        });
    }

    private Decoding record(Schema schema, String prefix) {
        enclosing.add(schema.getFullName());
        List<Decoding> parts = new ArrayList<>();
        schema.getFields().forEach(field -> parts.add(of(field.schema(), prefix + AvroNames.of(field))));
        enclosing.remove(schema.getFullName());
        return record(List.copyOf(schema.getFields().stream().map(AvroNames::of).toList()), parts);
    }

    private static Decoding record(List<String> names, List<Decoding> parts) {
        List<Field> fields = IntStream.range(0, names.size())
                .mapToObj(i -> Field.of(names.get(i), parts.get(i).type()))
                .toList();
        return new Decoding(new FieldType.RecordOf(fields), in -> {
            @Nullable Object[] values = new Object[parts.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = parts.get(i).read().from(in);
            }
            return Row.wrap("", names, values);
        });
    }
}
