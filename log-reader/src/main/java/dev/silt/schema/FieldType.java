package dev.silt.schema;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The type of a field: a {@link Scalar}, or one of those below. */
public sealed interface FieldType
        permits Scalar, FieldType.EnumOf, FieldType.OptionalOf, FieldType.ListOf, FieldType.MapOf, FieldType.RecordOf {
    static EnumOf enumOf(String... constants) {
        return new EnumOf(List.of(constants));
    }

    /** The type with null added, unless it has that already. */
    static OptionalOf optional(FieldType value) {
        return value instanceof OptionalOf optional ? optional : new OptionalOf(value);
    }

    static ListOf listOf(FieldType item) {
        return new ListOf(item);
    }

    static MapOf mapOf(FieldType value) {
        return new MapOf(value);
    }

    static RecordOf recordOf(Field... fields) {
        return new RecordOf(List.of(fields));
    }

    /** The type without null. */
    default FieldType required() {
        return this instanceof OptionalOf(FieldType value) ? value : this;
    }

    /** Whether a text can be the {@link Default} of a field of this type. */
    default boolean canDefaultTo(String text) {
        return switch (this) {
            case Scalar scalar -> scalar.parses(text);
            case EnumOf(List<String> constants) -> constants.contains(text);
            case OptionalOf(FieldType value) -> value.canDefaultTo(text);
            case ListOf _ -> text.equals("[]");
            case MapOf _ -> text.equals("{}");
            case RecordOf _ -> false;
        };
    }

    /** One of some names. In a {@link Row} it is a string. */
    record EnumOf(List<String> constants) implements FieldType {
        public EnumOf {
            constants = List.copyOf(constants);
            Names.requireDistinct("enum constant", constants.stream());
        }

        @Override
        public String toString() {
            return "enum(" + String.join(", ", constants) + ")";
        }
    }

    /** A value or null. */
    record OptionalOf(FieldType value) implements FieldType {
        public OptionalOf {
            if (requireNonNull(value) instanceof OptionalOf) {
                throw new SchemaException("An optional value cannot be optional again");
            }
        }

        @Override
        public String toString() {
            return value + "?";
        }
    }

    record ListOf(FieldType item) implements FieldType {
        public ListOf {
            requireNonNull(item);
        }

        @Override
        public String toString() {
            return "list<" + item + ">";
        }
    }

    /** Values by string. The order of the keys is kept. */
    record MapOf(FieldType value) implements FieldType {
        public MapOf {
            requireNonNull(value);
        }

        @Override
        public String toString() {
            return "map<" + value + ">";
        }
    }

    /** Named fields. In a {@link Row} it is another row. */
    record RecordOf(List<Field> fields) implements FieldType {
        public RecordOf {
            fields = List.copyOf(fields);
            Names.requireDistinct("field", fields.stream().flatMap(field -> Names.all(field.name(), field.aliases())));
        }

        public Optional<Field> field(String name) {
            return fields.stream().filter(field -> field.name().equals(name)).findFirst();
        }

        @Override
        public String toString() {
            return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "{", "}"));
        }
    }
}
