package dev.silt.formats;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A kind of file. */
public enum Format {
    CSV("csv", "txt"),
    TSV("tsv", "tab"),
    /** One object a line. */
    JSONL("jsonl", "ndjson"),
    /** One array of objects. */
    JSON("json"),
    PARQUET("parquet"),
    AVRO("avro"),
    /** A directory of columns. */
    SLOP("slop");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> extensions;

    Format(String... extensions) {
        this.extensions = List.of(extensions);
    }

    /** By a file's extension in any letter case, with or without {@code .gz} after it. */
    public static Optional<Format> of(Path file) {
        String name =
                String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return Arrays.stream(values())
                .filter(format -> format.extensions.stream().anyMatch(extension -> name.endsWith("." + extension)))
                .findFirst();
    }

    @Override
    public String toString() {
        return extensions.getFirst();
    }
}
