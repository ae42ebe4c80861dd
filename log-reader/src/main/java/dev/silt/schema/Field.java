package dev.silt.schema;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;

/**
 * A named value in an event or a nested record.
 *
 * @param defaultValue what entries read as that were written without the field; see {@link Default}
 * @param aliases the names that the field had before
 * @param id given by the stream, which never gives it to another field; 0 until then
 */
public record Field(String name, FieldType type, Optional<String> defaultValue, List<String> aliases, int id) {
    public Field {
        requireNonNull(name, "name");
        requireNonNull(type, "type");
        aliases = List.copyOf(aliases);
        if (defaultValue.isPresent() && !type.canDefaultTo(defaultValue.get())) {
            throw new SchemaException("'" + defaultValue.get() + "' cannot be the default of field '" + name
                    + "', which has type " + type);
        }
    }

    public static Field of(String name, FieldType type) {
        return new Field(name, type, Optional.empty(), List.of(), 0);
    }

    public Field withDefault(String value) {
        return new Field(name, type, Optional.of(value), aliases, id);
    }

    public Field withAliases(String... formerNames) {
        return new Field(name, type, defaultValue, List.of(formerNames), id);
    }

    public Field withType(FieldType newType) {
        return new Field(name, newType, defaultValue, aliases, id);
    }

    /** Whether an entry can do without it. */
    public boolean mayBeAbsent() {
        return defaultValue.isPresent() || type instanceof FieldType.OptionalOf;
    }

    @Override
    public String toString() {
        return name + ": " + type + defaultValue.map(value -> " = " + value).orElse("");
    }
}
