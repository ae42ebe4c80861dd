package dev.silt.formats.internal.slop;

import dev.silt.columns.Column;
import dev.silt.columns.ColumnStorage;
import dev.silt.columns.ColumnType;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One column of an exported table, and its values in the row in hand: one or, within a list or a map, any number. */
final class Lane {
    /** How values lie in a column: each as a row, or all of a row as an array. Slop has only some kinds of array. */
    enum Kind {
        BYTE(ColumnType.BYTE, ColumnType.BYTES, (byte) 0),
        SHORT(ColumnType.SHORT, ColumnType.INTS, (short) 0),
        CHAR(ColumnType.CHAR, ColumnType.INTS, '\0'),
        INT(ColumnType.INT, ColumnType.INTS, 0),
        LONG(ColumnType.LONG, ColumnType.LONGS, 0L),
        FLOAT(ColumnType.FLOAT, ColumnType.DOUBLES, 0f),
        DOUBLE(ColumnType.DOUBLE, ColumnType.DOUBLES, 0d),
        TEXT(ColumnType.STRING, ColumnType.STRING.list(), ""),
        ENUM(ColumnType.ENUM, ColumnType.STRING.list(), ""),
        BYTES(ColumnType.BYTES, ColumnType.BYTES.list(), new byte[0]);

        @SuppressWarnings("ImmutableEnumChecker")
        private final ColumnType<?> single;

        @SuppressWarnings("ImmutableEnumChecker")
        private final ColumnType<?> repeated;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Object blank;

        Kind(ColumnType<?> single, ColumnType<?> repeated, Object blank) {
            this.single = single;
            this.repeated = repeated;
            this.blank = blank;
        }
    }

    private final Kind kind;
    private final boolean repeated;
    private final Column<?> column;
    private final Deque<Object> values = new ArrayDeque<>();

    Lane(String name, Kind kind, boolean repeated) {
        this.kind = kind;
        this.repeated = repeated;
        ColumnType<?> type = repeated ? kind.repeated : kind.single;
        column = Column.of(name, type).with(ColumnStorage.ZSTD);
    }

    Column<?> column() {
        return column;
    }

    /** A null keeps its place, as zero or empty. */
    void put(@Nullable Object value) {
        values.add(value == null ? kind.blank : value);
    }

    Object take() {
        if (values.isEmpty()) {
            throw new IllegalArgumentException("Column '" + column.name() + "' has too few values");
        }
        return values.remove();
    }

    /** Takes all that was put, as the column's value. */
    Object toCell() {
        if (!repeated) {
            return take();
        }
        if (column.type().isList()) {
            return Stream.generate(this::take).limit(values.size()).toList();
        }
        Object array = Array.newInstance(column.type().javaType().componentType(), values.size());
        for (int i = 0; !values.isEmpty(); i++) {
            Array.set(array, i, take());
        }
        return array;
    }

    void fromCell(Object cell) {
        if (repeated) {
            items(cell).forEach(item -> values.add(narrowed(item)));
        } else {
            values.add(cell);
        }
    }

    void requireAllTaken() {
        if (!values.isEmpty()) {
            throw new IllegalArgumentException("Column '" + column.name() + "' has too many values");
        }
    }

    /** Those of a list, or of an array of primitives. */
    static List<?> items(Object cell) {
        return cell instanceof List<?> list
                ? list
                : IntStream.range(0, Array.getLength(cell))
                        .mapToObj(i -> Array.get(cell, i))
                        .toList();
    }

    private Object narrowed(Object item) {
        return switch (kind) {
            case SHORT -> (short) (int) item;
            case CHAR -> (char) (int) item;
            case FLOAT -> (float) (double) item;
            default -> item;
        };
    }
}
