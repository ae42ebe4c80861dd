package dev.silt.schema;

import dev.silt.schema.internal.JavaTypes;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/** Derives a schema from records. */
final class RecordSchemas {
    private static final Map<Class<?>, Scalar> OPTIONAL_PRIMITIVES =
            Map.of(OptionalInt.class, Scalar.INT, OptionalLong.class, Scalar.LONG, OptionalDouble.class, Scalar.DOUBLE);

    private final Set<Class<?>> enclosing = new HashSet<>();

    private RecordSchemas() {}

    static Schema of(Class<?> root) {
        List<EventType> types = new ArrayList<>();
        for (Class<?> type : JavaTypes.eventClasses(root)) {
            if (!type.isRecord()) {
                throw new SchemaException(type.getName() + " is neither a record nor a sealed interface of records");
            }
            String name = type.getSimpleName();
            types.add(new EventType(name, new RecordSchemas().record(type, name), aliases(type)));
        }
        return new Schema(types);
    }

    private FieldType.RecordOf record(Class<?> type, String path) {
        if (!enclosing.add(type)) {
            throw new SchemaException("Field '" + path + "' makes " + type.getSimpleName()
                    + " contain itself, which columns cannot hold");
        }
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            FieldType fieldType = typeOf(component.getAnnotatedType(), path + "." + component.getName());
            boolean mayBeNull = JavaTypes.isBoxed(component.getType()) || isNullable(component.getAccessor());
            fields.add(new Field(
                    component.getName(),
                    mayBeNull && !component.getType().isPrimitive() ? FieldType.optional(fieldType) : fieldType,
                    Optional.ofNullable(component.getAnnotation(Default.class)).map(Default::value),
                    aliases(component),
                    0));
        }
        enclosing.remove(type);
        return new FieldType.RecordOf(fields);
    }

    private FieldType typeOf(AnnotatedType java, String path) {
        FieldType type = typeWithoutNull(java, path);
        return isNullable(java) ? FieldType.optional(type) : type;
    }

    private FieldType typeWithoutNull(AnnotatedType java, String path) {
        Class<?> raw = JavaTypes.rawClass(java.getType());
        if (java instanceof AnnotatedParameterizedType generic) {
            AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
            if (raw == Optional.class && JavaTypes.rawClass(arguments[0].getType()) != Optional.class) {
                return new FieldType.OptionalOf(typeWithoutNull(arguments[0], path));
            } else if (raw == List.class) {
                return FieldType.listOf(typeOf(arguments[0], path));
            } else if (raw == Map.class && arguments[0].getType().equals(String.class)) {
                return FieldType.mapOf(typeOf(arguments[1], path));
            }
        } else if (raw.isRecord()) {
            return record(raw, path);
        } else if (raw.isEnum()) {
            return new FieldType.EnumOf(List.copyOf(JavaTypes.constants(raw).keySet()));
        } else if (OPTIONAL_PRIMITIVES.containsKey(raw)) {
            return FieldType.optional(OPTIONAL_PRIMITIVES.get(raw));
        }
        return Arrays.stream(Scalar.values())
                .filter(scalar -> scalar.javaType() == JavaTypes.boxed(raw))
                .findFirst()
                .orElseThrow(() -> new SchemaException("Field '" + path + "' has the unsupported type "
                        + java.getType().getTypeName() + ". Use a primitive, String, byte[], an enum, UUID, Instant,"
                        + " LocalDate, LocalDateTime, BigDecimal, a record, or an Optional, a List or a Map by String"
                        + " of these."));
    }

    private static boolean isNullable(AnnotatedElement element) {
        return Arrays.stream(element.getAnnotations())
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
    }

    private static List<String> aliases(AnnotatedElement element) {
        Alias alias = element.getAnnotation(Alias.class);
        return alias == null ? List.of() : List.of(alias.value());
    }
}
