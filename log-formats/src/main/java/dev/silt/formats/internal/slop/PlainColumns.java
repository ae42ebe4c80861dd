package dev.silt.formats.internal.slop;

import static java.util.Objects.requireNonNull;

import dev.silt.columns.Column;
import dev.silt.columns.ColumnType;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a table that has no description, each of which is a field. */
final class PlainColumns {
    /** Those that Slop has too. */
    static final Set<FieldType> SCALARS = Set.of(
            Scalar.BYTE,
            Scalar.SHORT,
            Scalar.CHAR,
            Scalar.INT,
            Scalar.LONG,
            Scalar.FLOAT,
            Scalar.DOUBLE,
            Scalar.STRING,
            Scalar.BYTES);

    private PlainColumns() {}

    static Field field(Column<?> column) {
        ColumnType<?> stored = column.type();
        FieldType item = type(stored.baseType().javaType());
        FieldType type = stored.isList() ? FieldType.listOf(item) : item;
        return Field.of(column.name(), column.isNullable() ? FieldType.optional(type) : type);
    }

    private static FieldType type(Class<?> values) {
        return SCALARS.stream()
                .filter(scalar -> ((Scalar) scalar).javaType() == values)
                .findFirst()
                .orElseGet(() -> FieldType.listOf(type(
                        MethodType.methodType(values.componentType()).wrap().returnType())));
    }

    /** Arrays of numbers become lists. */
    static @Nullable Object value(@Nullable Object cell) {
        boolean isMany =
                cell instanceof List || (cell != null && cell.getClass().isArray() && !(cell instanceof byte[]));
        return isMany
                ? Lane.items(requireNonNull(cell)).stream()
                        .map(PlainColumns::value)
                        .toList()
                : cell;
    }
}
