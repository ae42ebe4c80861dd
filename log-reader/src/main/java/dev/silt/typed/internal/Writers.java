package dev.silt.typed.internal;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import dev.silt.storage.internal.ByteSink;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the {@link ValueWriter} of any type. It writes what the type's {@link Shape} reads. */
final class Writers {
    private static final MethodType WRITE = MethodType.methodType(void.class, Object.class, ByteSink.class);

    interface IntegerWriter {
        void write(long value, ByteSink out);
    }

    interface DoubleWriter {
        void write(double value, ByteSink out);
    }

    private Writers() {}

    static ValueWriter of(FieldType type, JavaForm form, String path) {
        return switch (type) {
            case Scalar scalar -> ScalarWriters.of(scalar, path);
            case FieldType.EnumOf enumType -> constants(enumType, form, path);
            case FieldType.OptionalOf(FieldType value) -> optional(of(value, form.present(), path));
            case FieldType.ListOf list -> list(list, of(list.item(), form.items(), path + "[]"), path);
            case FieldType.MapOf map -> map(map, of(map.value(), form.items(), path + "[]"), path);
            case FieldType.RecordOf record ->
                form.isGeneric() ? new RowEncoder(record, path) : record(record, form, path);
        };
    }

    @SuppressWarnings("EnumOrdinal") // Only as an index into what is worked out here.
    private static ValueWriter constants(FieldType.EnumOf type, JavaForm form, String path) {
        Map<String, Integer> places = new HashMap<>();
        type.constants().forEach(name -> places.put(name, places.size()));
        if (!form.isGeneric()) {
            int[] byOrdinal =
                    form.constants(type).keySet().stream().mapToInt(places::get).toArray();
            return (value, out) -> out.putSignedVarint(
                    byOrdinal[ScalarWriters.as(Enum.class, value, type, path).ordinal()]);
        }
        return (value, out) -> {
            Integer place = places.get(
                    value instanceof Enum<?> constant
                            ? constant.name()
                            : ScalarWriters.as(String.class, value, type, path));
            if (place == null) {
                throw ScalarWriters.outOfRange(value, type, path);
            }
            out.putSignedVarint(place);
        };
    }

    private static ValueWriter optional(ValueWriter present) {
        return (optional, out) -> {
            Object value = JavaForm.unwrap(optional);
            out.putByte(value == null ? 0 : 1);
            if (value != null) {
                present.write(value, out);
            }
        };
    }

    /** An absent field takes a byte of a row or less, but a cell of its column in memory. */
    private static void putCount(int items, long valuesPerItem, String path, ByteSink out) {
        if (items * valuesPerItem > Schema.MAX_LIST_VALUES) {
            throw new IllegalArgumentException("Field '" + path + "' holds " + items * valuesPerItem
                    + " values, counting every field of every item. The limit is " + Schema.MAX_LIST_VALUES + ".");
        }
        out.putVarint(items);
    }

    private static long values(FieldType type) {
        return type.required() instanceof FieldType.RecordOf(List<Field> fields)
                ? fields.stream().mapToLong(field -> values(field.type())).sum()
                : 1;
    }

    private static ValueWriter list(FieldType.ListOf type, ValueWriter item, String path) {
        long valuesPerItem = values(type.item());
        return (value, out) -> {
            // A copy, so that the count holds even if another thread changes the list.
            Object[] items = ScalarWriters.as(List.class, value, type, path).toArray();
            putCount(items.length, valuesPerItem, path, out);
            for (Object each : items) {
                item.write(each, out);
            }
        };
    }

    private static ValueWriter map(FieldType.MapOf type, ValueWriter item, String path) {
        long valuesPerItem = values(type.value());
        ValueWriter key = ScalarWriters.of(Scalar.STRING, path + " (a key)");
        return (value, out) -> {
            Object[] entries =
                    ScalarWriters.as(Map.class, value, type, path).entrySet().toArray();
            putCount(entries.length, valuesPerItem, path, out);
            for (Object entry : entries) {
                key.write(((Map.Entry<?, ?>) entry).getKey(), out);
                item.write(((Map.Entry<?, ?>) entry).getValue(), out);
            }
        };
    }

    private static ValueWriter record(FieldType.RecordOf type, JavaForm form, String path) {
        List<RecordComponent> components = form.components();
        List<MethodHandle> steps = new ArrayList<>();
        for (int i = 0; i < components.size(); i++) {
            RecordComponent component = components.get(i);
            MethodHandle write = component(type.fields().get(i).type(), component, path + "." + component.getName());
            MethodHandle get = Handles.unreflect(component.getAccessor());
            steps.add(MethodHandles.filterArguments(
                    write, 0, get.asType(MethodType.methodType(write.type().parameterType(0), Object.class))));
        }
        MethodHandle all = inOrder(steps);
        return (value, out) -> {
            if (value == null) {
                throw ScalarWriters.wrongValue(null, type, path);
            }
            try {
                all.invokeExact(value, out);
            } catch (Throwable e) {
                throw Handles.unchecked(e);
            }
        };
    }

    /** The usual primitives are not boxed. */
    private static MethodHandle component(FieldType type, RecordComponent component, String path) {
        if (type == Scalar.DOUBLE) {
            return Handles.of(DoubleWriter.class, (value, out) -> out.putLong(Double.doubleToRawLongBits(value)));
        }
        return type instanceof Scalar scalar && scalar.isInteger()
                ? Handles.of(IntegerWriter.class, (value, out) -> out.putSignedVarint(value))
                : Handles.of(ValueWriter.class, of(type, new JavaForm(component.getGenericType()), path));
    }

    /** As a balanced tree, since the compiler inlines only so deep. */
    private static MethodHandle inOrder(List<MethodHandle> steps) {
        int half = steps.size() / 2;
        return switch (steps.size()) {
            case 0 -> MethodHandles.empty(WRITE);
            case 1 -> steps.getFirst();
            default ->
                MethodHandles.foldArguments(
                        inOrder(steps.subList(half, steps.size())), inOrder(steps.subList(0, half)));
        };
    }
}
