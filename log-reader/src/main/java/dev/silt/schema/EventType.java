package dev.silt.schema;

import java.util.List;
import java.util.Set;

/**
 * One kind of entry in a typed stream.
 *
 * @param aliases the names that it had before
 */
public record EventType(String name, FieldType.RecordOf content, List<String> aliases) {
    /** What every entry has beside its fields. No field can have one of these names. */
    public static final Set<String> RESERVED_NAMES =
            Set.of("_offset", "_timestamp", "_type", "_key", "_version", "_metadata");

    public EventType {
        aliases = List.copyOf(aliases);
        for (Field field : content.fields()) {
            if (RESERVED_NAMES.contains(field.name())) {
                throw new SchemaException(
                        "Field '" + field.name() + "' of " + name + " has a name that Silt uses itself. Rename it.");
            }
        }
    }

    public static EventType of(String name, Field... fields) {
        return of(name, List.of(fields));
    }

    public static EventType of(String name, List<Field> fields) {
        return new EventType(name, new FieldType.RecordOf(fields), List.of());
    }

    public EventType withAliases(String... formerNames) {
        return new EventType(name, content, List.of(formerNames));
    }

    public List<Field> fields() {
        return content.fields();
    }

    @Override
    public String toString() {
        return name + " " + content;
    }
}
