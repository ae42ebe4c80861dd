package dev.silt.typed.internal;

import dev.silt.schema.EventType;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.internal.JavaTypes;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the caller holds the values of a field: as a type of its own classes or, with {@code Object}, as in a
 * {@link Row}.
 */
record JavaForm(Type type) {
    static final JavaForm GENERIC = new JavaForm(Object.class);

    /** The form of an event type among those of a record or a sealed interface, or as a {@link Row}. */
    static JavaForm ofEvent(EventType type, Class<?> root) {
        return root == Row.class
                ? GENERIC
                : new JavaForm(JavaTypes.eventClasses(root).stream()
                        .filter(event -> event.getSimpleName().equals(type.name()))
                        .findFirst()
                        .orElseThrow());
    }

    Class<?> raw() {
        return JavaTypes.rawClass(type);
    }

    boolean isGeneric() {
        return type.equals(Object.class);
    }

    /** The form of a list's items or a map's values. */
    JavaForm items() {
        return isGeneric() ? this : new JavaForm(JavaTypes.lastArgument(type));
    }

    /** The form of an optional value that is there. */
    JavaForm present() {
        return raw() == Optional.class ? items() : this;
    }

    List<RecordComponent> components() {
        return List.of(raw().getRecordComponents());
    }

    /** An enum's values by name. */
    Map<String, ?> constants(FieldType.EnumOf enumType) {
        return isGeneric()
                ? enumType.constants().stream().collect(Collectors.toMap(name -> name, name -> name))
                : JavaTypes.constants(raw());
    }

    /** Turns a value, or null, into this form of an optional one. */
    UnaryOperator<@Nullable Object> wrapper() {
        Class<?> raw = raw();
        if (raw == OptionalInt.class) {
            return value -> value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
        } else if (raw == OptionalLong.class) {
            return value -> value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
        } else if (raw == OptionalDouble.class) {
            return value -> value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
        }
        return raw == Optional.class ? Optional::ofNullable : value -> value;
    }

    static @Nullable Object unwrap(@Nullable Object optional) {
        return switch (optional) {
            case Optional<?> value -> value.orElse(null);
            case OptionalInt value -> value.isPresent() ? value.getAsInt() : null;
            case OptionalLong value -> value.isPresent() ? value.getAsLong() : null;
            case OptionalDouble value -> value.isPresent() ? value.getAsDouble() : null;
            case null, default -> optional;
        };
    }

    /** The value of a field that {@link Field#mayBeAbsent}, where it is. */
    @Nullable
    Object defaultOf(Field field) {
        Object value = field.defaultValue()
                .map(text -> switch (field.type().required()) {
                    case Scalar scalar -> scalar.parse(text);
                    case FieldType.EnumOf enumType ->
                        present().constants(enumType).get(text);
                    case FieldType.MapOf _ -> Map.of();
                    default -> List.of();
                })
                .orElse(null);
        return wrapper().apply(value);
    }
}
