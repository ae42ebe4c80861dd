package dev.silt.formats.internal.json;

import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Reads the values at one place in the rows as one type. */
interface ValueReader {
    /** A value is not of the type that was inferred from those before it. */
    final class Misfit extends RuntimeException {
        Misfit() {
            super(null, null, false, false);
        }
    }

    FieldType type();

    /** Reads from the parser's token, which is not a null, to the value's last token. */
    Object read(RowParser in);

    /** A place that may have nulls if its type says so. */
    record Slot(FieldType type, ValueReader reader) {
        @Nullable
        Object read(RowParser in) {
            if (in.json.currentToken() != JsonToken.VALUE_NULL) {
                return reader.read(in);
            }
            requireOptional();
            return null;
        }

        void requireOptional() {
            if (!(type instanceof FieldType.OptionalOf)) {
                throw new Misfit();
            }
        }
    }

    /** A place that has had only nulls. */
    record Unseen(FieldType type) implements ValueReader {
        @Override
        public Object read(RowParser in) {
            throw new Misfit();
        }
    }

    record OfList(Slot item) implements ValueReader {
        @Override
        public FieldType type() {
            return FieldType.listOf(item.type());
        }

        @Override
        public Object read(RowParser in) {
            expect(in, JsonToken.START_ARRAY);
            List<@Nullable Object> items = new ArrayList<>();
            while (in.json.nextToken() != JsonToken.END_ARRAY) {
                in.countValues(1);
                items.add(item.read(in));
            }
            return items;
        }
    }

    record OfMap(Slot item) implements ValueReader {
        @Override
        public FieldType type() {
            return FieldType.mapOf(item.type());
        }

        @Override
        public Object read(RowParser in) {
            expect(in, JsonToken.START_OBJECT);
            Map<String, @Nullable Object> items = new LinkedHashMap<>();
            for (String key = in.nextProperty(); key != null; key = in.nextProperty()) {
                if (items.containsKey(key)) {
                    throw new IllegalArgumentException("The key '" + key + "' is repeated, and the stream has a map");
                }
                in.countValues(1);
                items.put(key, item.read(in));
            }
            return items;
        }
    }

    final class OfRecord implements ValueReader {
        private final List<String> names;
        private final Slot[] slots;
        private final Map<String, Integer> places = new HashMap<>();

        OfRecord(SequencedMap<String, Slot> fields) {
            names = List.copyOf(fields.keySet());
            slots = fields.values().toArray(Slot[]::new);
            names.forEach(name -> places.put(name, places.size()));
        }

        @Override
        public FieldType type() {
            return new FieldType.RecordOf(IntStream.range(0, slots.length)
                    .mapToObj(i -> Field.of(names.get(i), slots[i].type()))
                    .toList());
        }

        @Override
        public Object read(RowParser in) {
            expect(in, JsonToken.START_OBJECT);
            in.countValues(slots.length);
            @Nullable Object[] values = new Object[slots.length];
            boolean[] seen = new boolean[slots.length];
            for (String key = in.nextProperty(); key != null; key = in.nextProperty()) {
                Integer place = places.get(key);
                if (place == null || seen[place]) {
                    throw new Misfit();
                }
                seen[place] = true;
                values[place] = slots[place].read(in);
            }
            for (int i = 0; i < slots.length; i++) {
                if (!seen[i]) {
                    slots[i].requireOptional();
                }
            }
            return Row.wrap("", names, values);
        }
    }

    private static void expect(RowParser in, JsonToken start) {
        if (in.json.currentToken() != start) {
            throw new Misfit();
        }
    }
}
