package dev.silt.columns.internal.slop;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The list of a table's columns, kept in the table as strings: for each column its stem, its type, {@code null} or
 * {@code -}, and its name, with a space between them. A stem stands for the name in file names.
 */
final class Manifest {
    /** No column has this stem: in one, two hex digits follow each percent sign. */
    static final String STEM = "%table";

    static final String FUNCTION = "names";

    private static final int MAX_STEM_LENGTH = 100;
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)\\d");

    record Entry(String stem, String type, boolean nullable, String name) {
        byte[] encode() {
            return StrictText.encode(String.join(" ", stem, type, nullable ? "null" : "-", name));
        }

        static Entry parse(String line) {
            String[] fields = line.split(" ", 4);
            return new Entry(fields[0], fields[1], fields[2].equals("null"), fields[3]);
        }
    }

    private Manifest() {}

    /** Stems that differ, also where case is ignored, and are safe on any file system. A plain name is its own stem. */
    static List<String> stems(List<String> names) {
        Set<String> taken = new HashSet<>();
        List<String> stems = new ArrayList<>();
        for (String name : names) {
            String stem = escape(name);
            if (stem.length() > MAX_STEM_LENGTH
                    || WINDOWS_DEVICE.matcher(stem).matches()
                    || !taken.add(stem.toLowerCase(Locale.ROOT))) {
                stem = stem.substring(0, Math.min(stem.length(), MAX_STEM_LENGTH)) + "~" + stems.size();
            }
            stems.add(stem);
        }
        return stems;
    }

    private static String escape(String name) {
        StringBuilder stem = new StringBuilder();
        for (byte b : StrictText.encode(name)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || b == '_' || (b == '-' && !stem.isEmpty()))) {
                stem.append((char) b);
            } else {
                stem.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return stem.toString();
    }
}
