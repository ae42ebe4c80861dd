package dev.silt.formats.internal.json;

import dev.silt.formats.internal.ReadOptions;
import dev.silt.formats.internal.RowSink;
import dev.silt.formats.internal.json.ValueReader.Misfit;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** The columns of a file: first inferred from rows, and then used to copy rows. */
final class Columns {
    private static final int MAX_COLUMNS = 1000;
    private static final int MAX_PATHS_IN_NOTE = 10;

    private static final class Column {
        final int place;
        final Shape shape;
        final @Nullable ScalarReader chosen;
        ValueReader reader = ScalarReader.JSON;
        long lastRow;

        Column(int place, Shape shape, @Nullable Scalar type) {
            this.place = place;
            this.shape = shape;
            chosen = type == null ? null : new ScalarReader(type, ScalarReader.Origin.USER);
        }
    }

    private final ReadOptions options;
    private final SequencedMap<String, Column> columns = new LinkedHashMap<>();
    private final AtomicInteger nestedFields = new AtomicInteger();

    /** Whether a last column holds the properties that can have none of their own. */
    private boolean hasRest;

    private long row;

    Columns(ReadOptions options) {
        this.options = options;
    }

    void see(RowParser in) {
        row++;
        for (String key = in.nextProperty(); key != null; key = in.nextProperty()) {
            Column column = columns.computeIfAbsent(key, this::newColumn);
            if (column == null || column.lastRow == row) {
                hasRest = true;
                in.json.skipChildren();
                continue;
            }
            column.lastRow = row;
            if (column.chosen == null) {
                column.shape.see(in);
            } else if (in.json.currentToken() != JsonToken.VALUE_NULL && column.chosen.tryRead(in.json) == null) {
                throw new IllegalArgumentException("Column '" + key + "' is to be " + column.chosen.type()
                        + ", which cannot hold " + in.excerpt());
            }
        }
    }

    private @Nullable Column newColumn(String key) {
        FieldType inStream = options.streamTypes().get(key);
        Scalar chosen = options.types().get(key);
        return inStream != null || chosen != null || canAdd(key)
                ? new Column(columns.size(), new Shape(key, 1, inStream, nestedFields), chosen)
                : null;
    }

    private boolean canAdd(String key) {
        return columns.size() < MAX_COLUMNS && Shape.canNameField(key);
    }

    /** Whether there are some, and among them all that the user named. */
    boolean areUsable() {
        return !columns.isEmpty()
                && columns.keySet().containsAll(options.types().keySet());
    }

    /** Fixes the types from what has been seen. */
    List<Field> settle() {
        List<Field> fields = new ArrayList<>();
        columns.forEach((name, column) -> {
            column.reader = column.chosen != null ? column.chosen : column.shape.reader();
            fields.add(Field.of(name, FieldType.optional(column.reader.type())));
        });
        if (hasRest) {
            fields.add(Field.of(restName(), FieldType.optional(Scalar.JSON)));
        }
        return List.copyOf(fields);
    }

    private String restName() {
        String name = "_rest";
        while (columns.containsKey(name)) {
            name += "_";
        }
        return name;
    }

    void copy(RowParser in, RowSink sink) {
        row++;
        StringJoiner rest = null;
        for (String key = in.nextProperty(); key != null; key = in.nextProperty()) {
            Column column = columns.get(key);
            if (column != null && column.lastRow != row) {
                column.lastRow = row;
                copyValue(in, column, sink);
                continue;
            }
            if (!hasRest || (column == null && newColumn(key) != null)) {
                throw new Misfit();
            }
            rest = rest == null ? new StringJoiner(",", "{", "}") : rest;
            rest.add(JsonValues.toJson(Scalar.STRING, key) + ":" + JsonText.copy(in.json));
        }
        if (rest != null) {
            sink.set(columns.size(), rest.toString());
        }
        sink.endRow();
    }

    private static void copyValue(RowParser in, Column column, RowSink sink) {
        if (in.json.currentToken() != JsonToken.VALUE_NULL) {
            switch (column.reader.read(in)) {
                case Long number -> sink.setLong(column.place, number);
                case Double number -> sink.setDouble(column.place, number);
                case Object other -> sink.set(column.place, other);
            }
        }
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        List<String> mixed = new ArrayList<>();
        columns.values().forEach(column -> column.shape.addMixedPaths(mixed));
        if (!mixed.isEmpty()) {
            int shown = Math.min(mixed.size(), MAX_PATHS_IN_NOTE);
            notes.add("Kept as JSON, since no other type holds every value: '"
                    + String.join("', '", mixed.subList(0, shown))
                    + (shown < mixed.size() ? "' and " + (mixed.size() - shown) + " more." : "'."));
        }
        if (hasRest) {
            notes.add("Column '" + restName() + "' holds the properties whose key is repeated in its row, cannot name a"
                    + " field, or came after " + MAX_COLUMNS + " others.");
        }
        return notes;
    }
}
