package dev.silt.formats.internal;

import dev.silt.formats.FormatException;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The fields that hold both what a stream has and what a file brings. Columns are matched by name. */
final class SchemaMerge {
    private SchemaMerge() {}

    /**
     * The stream's fields in their order, and then the new ones.
     *
     * @param withNulls the required fields in which the file has been seen to have a null; the others stay required
     */
    static List<Field> of(List<Field> stream, List<Field> file, Set<String> withNulls) {
        return fields(stream, file, "", withNulls::contains);
    }

    private static List<Field> fields(List<Field> stream, List<Field> file, String path, Predicate<String> hasNulls) {
        SequencedMap<String, Field> unmatched = new LinkedHashMap<>();
        file.forEach(field -> unmatched.put(field.name(), field));
        List<Field> merged = new ArrayList<>();
        for (Field old : stream) {
            Field brought = unmatched.remove(old.name());
            if (brought == null) {
                merged.add(old.mayBeAbsent() ? old : optional(old));
                continue;
            }
            Field field =
                    old.withType(required(old.type().required(), brought.type().required(), path + old.name()));
            boolean bringsNulls = isOptional(brought.type()) && hasNulls.test(old.name());
            merged.add(isOptional(old.type()) || bringsNulls ? optional(field) : field);
        }
        unmatched.values().forEach(field -> merged.add(optional(field)));
        return merged;
    }

    private static FieldType required(FieldType old, FieldType brought, String path) {
        return switch (old) {
            case Scalar kept when brought instanceof Scalar other && holds(kept, other) -> kept;
            case Scalar narrow when brought instanceof Scalar other && narrow.fitsIn(other) -> other;
            case Scalar text when text == Scalar.STRING && brought instanceof FieldType.EnumOf -> old;
            case FieldType.EnumOf _ when brought == Scalar.STRING -> old;
            case FieldType.EnumOf(List<String> some)
            when brought instanceof FieldType.EnumOf(List<String> more) ->
                new FieldType.EnumOf(
                        Stream.concat(some.stream(), more.stream()).distinct().toList());
            case FieldType.ListOf(FieldType item)
            when brought instanceof FieldType.ListOf(FieldType other) -> FieldType.listOf(item(item, other, path));
            case FieldType.MapOf(FieldType value)
            when brought instanceof FieldType.MapOf(FieldType other) -> FieldType.mapOf(item(value, other, path));
            case FieldType.RecordOf(List<Field> some)
            when brought instanceof FieldType.RecordOf(List<Field> more) ->
                new FieldType.RecordOf(fields(some, more, path + ".", _ -> true));
            default ->
                throw new FormatException("Column '" + path + "' is " + brought + " in the file and " + old
                        + " in the stream, which cannot hold that without changing values. Give the column a type, or"
                        + " import into another stream.");
        };
    }

    /** Whether each integer fits a floating field exactly is checked as it is loaded. */
    private static boolean holds(Scalar kept, Scalar brought) {
        return brought.fitsIn(kept) || (brought.isInteger() && (kept == Scalar.DOUBLE || kept == Scalar.FLOAT));
    }

    private static FieldType item(FieldType old, FieldType brought, String path) {
        FieldType type = required(old.required(), brought.required(), path);
        return isOptional(old) || isOptional(brought) ? FieldType.optional(type) : type;
    }

    private static boolean isOptional(FieldType type) {
        return type instanceof FieldType.OptionalOf;
    }

    private static Field optional(Field field) {
        return field.withType(FieldType.optional(field.type()));
    }
}
