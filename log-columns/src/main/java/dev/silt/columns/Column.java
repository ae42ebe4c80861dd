package dev.silt.columns;

import static java.util.Objects.requireNonNull;

import dev.silt.columns.internal.slop.ColumnFormat;
import dev.silt.columns.internal.slop.PrimitiveArrays;
import dev.silt.storage.internal.Utf8;

/**
 * The declaration of a column, usually kept in a constant.
 *
 * @param name any text that is not empty; case matters
 * @param <T> the class of its values
 */
public record Column<T>(String name, ColumnType<T> type, boolean isNullable, ColumnStorage storage) {
    public Column {
        requireNonNull(type, "type");
        requireNonNull(storage, "storage");
        if (name.isEmpty() || !Utf8.isWellFormed(name)) {
            throw new IllegalArgumentException("A column's name must not be empty or hold a lone surrogate");
        }
        if (storage == ColumnStorage.ENCODED && type.isList()) {
            throw new IllegalArgumentException("Column '" + name + "' is a list, which cannot be ENCODED. Use ZSTD.");
        }
    }

    /** A column without nulls or compression. */
    public static <T> Column<T> of(String name, ColumnType<T> type) {
        return new Column<>(name, type, false, ColumnStorage.NONE);
    }

    public Column<T> nullable() {
        return new Column<>(name, type, true, storage);
    }

    public Column<T> with(ColumnStorage newStorage) {
        return new Column<>(name, type, isNullable, newStorage);
    }

    ColumnFormat format() {
        return new ColumnFormat(
                type.stored, type.isList(), isNullable, storage.suffix, storage == ColumnStorage.ENCODED);
    }

    /** Refuses an accessor of primitives that does not go with this column. */
    void requireNumbers(boolean fit, String asked) {
        if (!fit || !type.stored.isNumber() || type.isList()) {
            throw new IllegalArgumentException("Column '" + name + "' holds " + type + ", not " + asked);
        }
    }

    void requireArray(Object array) {
        requireNumbers(
                PrimitiveArrays.fits(array, type.stored.element()),
                array.getClass().componentType().getName());
    }
}
