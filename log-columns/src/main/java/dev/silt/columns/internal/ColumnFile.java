package dev.silt.columns.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of one of Slop's files: {@code name.page.function.type.storage}. */
public record ColumnFile(String column, int page, String function, String type, String storage) {
    public static final String RAW = "bin";
    public static final String ZSTD = "zstd";
    public static final String GZIP = "gz";

    /** Slop does not escape a dot in a column's name, so the fields are counted from the end. */
    private static final Pattern NAME =
            Pattern.compile("(.+)\\.(0|[1-9]\\d{0,8})\\.([^.]+)\\.([^.]+)\\.([^.]+)", Pattern.DOTALL);

    public static final String DICTIONARY = "dic";

    public static ColumnFile values(String column, String type, Packing packing) {
        return new ColumnFile(column, 0, "dat", type, packing == Packing.NONE ? RAW : ZSTD);
    }

    public static boolean isName(String fileName) {
        return NAME.matcher(fileName).matches();
    }

    public static ColumnFile parse(String fileName) {
        Matcher name = NAME.matcher(fileName);
        if (!name.matches()) {
            throw new IllegalArgumentException(fileName + " is not the name of a column's file");
        }
        return new ColumnFile(
                name.group(1), Integer.parseInt(name.group(2)), name.group(3), name.group(4), name.group(5));
    }

    /** Another file of the same column and page, which holds counts. */
    public ColumnFile counts(String countsFunction) {
        return new ColumnFile(column, page, countsFunction, "varint", RAW);
    }

    /** The file that holds the length of each of this file's values. */
    public ColumnFile lengths() {
        return counts(function + "-len");
    }

    /** Whether each block is a zstd frame. */
    public boolean isCompressed() {
        return storage.equals(ZSTD);
    }

    public boolean isDictionary() {
        return function.equals(DICTIONARY);
    }

    @Override
    public String toString() {
        return String.join(".", column, Integer.toString(page), function, type, storage);
    }
}
