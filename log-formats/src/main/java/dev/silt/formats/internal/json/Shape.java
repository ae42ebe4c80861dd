package dev.silt.formats.internal.json;

import dev.silt.formats.internal.json.ScalarReader.Origin;
import dev.silt.formats.internal.json.ValueReader.Slot;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import dev.silt.storage.internal.Utf8;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** What the values seen at one place in the rows have in common, and so the type that holds them all. */
final class Shape {
    private static final int MAX_KEYS = 200;

    /** Over all nested objects of a file. */
    private static final int MAX_NESTED_FIELDS = 2000;

    private static final int MAX_NAME_CHARS = 1000;

    /** In order of preference. */
    private static final List<ScalarReader> INFERRED = Stream.of(
                    Scalar.BOOLEAN,
                    Scalar.LONG,
                    Scalar.DOUBLE,
                    Scalar.DECIMAL,
                    Scalar.DATE,
                    Scalar.DATE_TIME,
                    Scalar.INSTANT,
                    Scalar.STRING)
            .map(type -> new ScalarReader(type, Origin.INFERRED))
            .toList();

    private enum Kind {
        UNSEEN,
        SCALAR,
        LIST,
        MAP,
        RECORD,
        MIXED
    }

    private final String path;
    private final int depth;
    private final @Nullable FieldType inStream;
    private final AtomicInteger nestedFields;
    private final List<ScalarReader> candidates = new ArrayList<>(INFERRED);
    private final SequencedMap<String, Shape> fields = new LinkedHashMap<>();
    private @Nullable Shape items;
    private Kind kind = Kind.UNSEEN;

    /** With and without nulls. */
    private long occurrences;

    private long values;

    /** Which of its parent's values it was last seen in. */
    private long lastParent;

    /** @param nestedFields counts them over all columns */
    Shape(String path, int depth, @Nullable FieldType inStream, AtomicInteger nestedFields) {
        this.path = path;
        this.depth = depth;
        this.inStream = inStream == null ? null : inStream.required();
        this.nestedFields = nestedFields;
        if (this.inStream == Scalar.JSON) {
            kind = Kind.MIXED;
        } else if (this.inStream instanceof Scalar type) {
            candidates.addFirst(new ScalarReader(type, Origin.STREAM));
        } else if (this.inStream instanceof FieldType.EnumOf) {
            candidates.addFirst(new ScalarReader(Scalar.STRING, Origin.STREAM));
        }
    }

    static boolean canNameField(String key) {
        return key.length() <= MAX_NAME_CHARS && Utf8.isWellFormed(key);
    }

    /** Takes the value at the parser's token, and moves to its last token. */
    void see(RowParser in) {
        occurrences++;
        JsonToken token = in.json.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return;
        }
        values++;
        Kind found = switch (token) {
            case START_ARRAY -> Kind.LIST;
            case START_OBJECT -> inStream instanceof FieldType.MapOf ? Kind.MAP : Kind.RECORD;
            default -> Kind.SCALAR;
        };
        if ((kind != Kind.UNSEEN && kind != found) || (token.isStructStart() && depth >= Schema.MAX_DEPTH)) {
            becomeMixed();
            in.json.skipChildren();
            return;
        }
        kind = found;
        switch (found) {
            case LIST -> {
                while (in.json.nextToken() != JsonToken.END_ARRAY) {
                    items().see(in);
                }
            }
            case MAP -> {
                while (in.nextProperty() != null) {
                    items().see(in);
                }
            }
            case RECORD -> seeFields(in);
            default -> seeScalar(in);
        }
    }

    private void seeScalar(RowParser in) {
        candidates.removeIf(candidate -> candidate.tryRead(in.json) == null);
        if (candidates.isEmpty()) {
            becomeMixed();
        }
    }

    private void seeFields(RowParser in) {
        for (String key = in.nextProperty(); key != null; key = in.nextProperty()) {
            Shape field = kind == Kind.MIXED ? null : field(key);
            if (field == null || field.lastParent == values) {
                becomeMixed();
                in.json.skipChildren();
            } else {
                field.lastParent = values;
                field.see(in);
            }
        }
    }

    /** Null if a record cannot have it. */
    private @Nullable Shape field(String key) {
        Shape field = fields.get(key);
        if (field != null) {
            return field;
        }
        FieldType known = inStream instanceof FieldType.RecordOf record
                ? record.field(key).map(Field::type).orElse(null)
                : null;
        boolean hasRoom = fields.size() < MAX_KEYS && nestedFields.get() < MAX_NESTED_FIELDS;
        if (known != null || (hasRoom && canNameField(key))) {
            nestedFields.incrementAndGet();
            field = new Shape(path + "." + key, depth + 1, known, nestedFields);
            fields.put(key, field);
        }
        return field;
    }

    private Shape items() {
        if (items == null) {
            FieldType known = switch (inStream) {
                case FieldType.ListOf(FieldType item) -> item;
                case FieldType.MapOf(FieldType item) -> item;
                case null, default -> null;
            };
            items = new Shape(path + "[]", depth + 1, known, nestedFields);
        }
        return items;
    }

    private void becomeMixed() {
        if (inStream != null && inStream != Scalar.JSON) {
            throw new IllegalArgumentException("'" + path + "' is " + inStream + " in the stream, which cannot hold"
                    + " this value unchanged. Give the column a type, or import into another stream.");
        }
        if (kind != Kind.MIXED) {
            nestedFields.addAndGet(-countFields());
            kind = Kind.MIXED;
            fields.clear();
            items = null;
        }
    }

    private int countFields() {
        return fields.values().stream()
                        .mapToInt(field -> 1 + field.countFields())
                        .sum()
                + (items == null ? 0 : items.countFields());
    }

    ValueReader reader() {
        return switch (kind) {
            case SCALAR -> candidates.getFirst();
            case LIST -> new ValueReader.OfList(items().slot(items().occurrences));
            case MAP -> new ValueReader.OfMap(items().slot(items().occurrences));
            case RECORD -> {
                SequencedMap<String, Slot> slots = new LinkedHashMap<>();
                fields.forEach((name, field) -> slots.put(name, field.slot(values)));
                yield slots.isEmpty() && inStream == null ? ScalarReader.JSON : new ValueReader.OfRecord(slots);
            }
            case UNSEEN -> inStream == null ? ScalarReader.JSON : new ValueReader.Unseen(inStream);
            case MIXED -> ScalarReader.JSON;
        };
    }

    private Slot slot(long chances) {
        ValueReader reader = reader();
        return new Slot(values < chances ? FieldType.optional(reader.type()) : reader.type(), reader);
    }

    /** Adds the places at or below this one that have no fixed shape. */
    void addMixedPaths(List<String> paths) {
        if (kind == Kind.MIXED && inStream == null) {
            paths.add(path);
        }
        Stream.concat(fields.values().stream(), Stream.ofNullable(items)).forEach(part -> part.addMixedPaths(paths));
    }
}
