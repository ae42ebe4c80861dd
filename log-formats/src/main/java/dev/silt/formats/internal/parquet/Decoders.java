package dev.silt.formats.internal.parquet;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Turns a Parquet schema, with its lists, maps and structs, into decoders. */
final class Decoders {
    private final Map<String, String> metadata;
    private final List<String> notes;

    Decoders(Map<String, String> metadata, List<String> notes) {
        this.metadata = metadata;
        this.notes = notes;
    }

    /** The fields of a group, as one record. */
    Struct struct(GroupType group, Place place) {
        return new Struct(group.getFields().stream()
                .map(field -> member(field, place.child(field.getName())))
                .toList());
    }

    private Struct.Member member(Type type, Place place) {
        Decoder value = value(type, place);
        return new Struct.Member(
                type.getName(),
                type.isRepetition(Repetition.OPTIONAL) ? value.optional() : value,
                type.isRepetition(Repetition.REPEATED));
    }

    /** One occurrence, whatever the type's repetition. */
    private Decoder value(Type type, Place place) {
        if (type.isPrimitive()) {
            return Hints.apply(
                    metadata.get(Hints.key(place)), LeafDecoders.of(type.asPrimitiveType(), place.toString(), notes));
        }
        GroupType group = type.asGroupType();
        if (group.getFieldCount() == 0) {
            throw new IllegalArgumentException("Column '" + place + "' is a group without fields");
        }
        boolean wrapsRepeated = group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
        return switch (group.getLogicalTypeAnnotation()) {
            case ListLogicalTypeAnnotation _ when wrapsRepeated -> list(group, place);
            case MapLogicalTypeAnnotation _, MapKeyValueTypeAnnotation _
            when wrapsRepeated -> map(group.getType(0).asGroupType(), place);
            case null, default -> struct(group, place).asRecord();
        };
    }

    private Decoder list(GroupType list, Place place) {
        Type repeated = list.getType(0);
        Place within = place.level(repeated.getName());
        if (isItem(repeated, list.getName())) {
            return listOf(value(repeated, within));
        }
        Type item = repeated.asGroupType().getType(0);
        Struct wrapper = new Struct(List.of(member(item, within.level(item.getName()))));
        Decoder record = wrapper.asRecord();
        return collecting(
                FieldType.listOf(wrapper.fields().getFirst().type()),
                items -> record.into(row -> items.add(((Row) row).get(0))));
    }

    /** Older writers left out the group that the standard puts around each item. */
    private static boolean isItem(Type repeated, String listName) {
        return repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() != 1
                || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(listName + "_tuple");
    }

    private Decoder map(GroupType entry, Place place) {
        Struct pair = struct(entry, place.level(entry.getName()));
        List<Field> fields = pair.fields();
        Decoder entries = listOf(pair.asRecord());
        if (fields.size() != 2 || fields.getFirst().type().required() != Scalar.STRING) {
            notes.add("Column '" + place + "' is no map from text to values, and is kept as a list of its entries.");
            return entries;
        }
        return entries.map(FieldType.mapOf(fields.getLast().type()), list -> toMap((List<?>) list, place));
    }

    private static Map<Object, @Nullable Object> toMap(List<?> entries, Place place) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object entry : entries) {
            Object key = ((Row) entry).get(0);
            if (key == null || map.containsKey(key)) {
                throw new IllegalArgumentException("Column '" + place + "' has a map with "
                        + (key == null ? "a null key" : "the key '" + key + "' twice"));
            }
            map.put(key, ((Row) entry).get(1));
        }
        return map;
    }

    private static Decoder listOf(Decoder item) {
        return collecting(FieldType.listOf(item.type()), items -> item.into(items::add));
    }

    private static Decoder collecting(FieldType type, Function<Items, Converter> adder) {
        return new Decoder(type, target -> {
            Items items = new Items();
            return Decoder.group(List.of(adder.apply(items)), () -> target.set(items.take()));
        });
    }
}
