package dev.silt.formats.internal.parquet;

import java.util.List;
import java.util.stream.Stream;

/**
 * Where a field is in a Parquet schema.
 *
 * @param path as the file has it
 * @param shown as a user knows it, without the levels inside lists
 */
record Place(List<String> path, List<String> shown) {
    static final Place ROOT = new Place(List.of(), List.of());

    /** More than any stream needs, with two levels for each list. */
    private static final int MAX_LEVELS = 100;

    Place {
        if (path.size() > MAX_LEVELS) {
            throw new IllegalArgumentException("Column '" + path.getFirst() + "' is nested too deeply");
        }
    }

    Place child(String name) {
        return new Place(with(path, name), with(shown, name));
    }

    /** A level that only Parquet has. */
    Place level(String name) {
        return new Place(with(path, name), shown);
    }

    private static List<String> with(List<String> names, String last) {
        return Stream.concat(names.stream(), Stream.of(last)).toList();
    }

    @Override
    public String toString() {
        return String.join(".", shown);
    }
}
