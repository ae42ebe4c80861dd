package dev.silt.typed.internal;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import dev.silt.schema.SchemaException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds fields by names such as {@code address.city}. */
public final class FieldPaths {
    private FieldPaths() {}

    /** The fields on the way to one, or none. A field's own name may hold dots, and then wins. */
    static List<Field> find(FieldType.RecordOf record, String name) {
        Optional<Field> direct = record.field(name);
        if (direct.isPresent()) {
            return List.of(direct.get());
        }
        for (Field field : record.fields()) {
            if (name.startsWith(field.name() + ".") && field.type().required() instanceof FieldType.RecordOf nested) {
                List<Field> rest = find(nested, name.substring(field.name().length() + 1));
                if (!rest.isEmpty()) {
                    return Stream.concat(Stream.of(field), rest.stream()).toList();
                }
            }
        }
        return List.of();
    }

    /** The names of the fields of all event types, each once. */
    public static List<String> topLevelNames(Schema schema) {
        return schema.types().stream()
                .flatMap(type -> type.fields().stream())
                .map(Field::name)
                .distinct()
                .toList();
    }

    /** The type that holds the values at the end of each event type's path. */
    static FieldType commonType(Schema schema, String name, List<List<Field>> paths) {
        FieldType type = paths.stream()
                .filter(path -> !path.isEmpty())
                .map(path -> path.getLast().type().required())
                .reduce((one, other) -> common(one, other, name))
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no field '" + name + "'. The stream has " + topLevelNames(schema)));
        boolean mayBeNull = paths.stream()
                .anyMatch(path -> path.isEmpty()
                        || path.stream().anyMatch(field -> field.type() instanceof FieldType.OptionalOf));
        return mayBeNull ? FieldType.optional(type) : type;
    }

    private static FieldType common(FieldType one, FieldType other, String name) {
        if (one instanceof Scalar first && other instanceof Scalar second && first.fitsIn(second)) {
            return other;
        } else if (one instanceof Scalar first && other instanceof Scalar second && second.fitsIn(first)) {
            return one;
        } else if (one instanceof FieldType.EnumOf(List<String> some)
                && other instanceof FieldType.EnumOf(List<String> more)) {
            return new FieldType.EnumOf(
                    Stream.concat(some.stream(), more.stream()).distinct().toList());
        } else if (one.toString().equals(other.toString())) {
            // Nested fields differ in their ids.
            return one;
        }
        throw new SchemaException("Field '" + name + "' is " + one + " in one event type and " + other
                + " in another, so it is not one column");
    }
}
