package dev.silt.formats.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.formats.Format;
import dev.silt.formats.FormatException;
import dev.silt.formats.internal.InputFile;
import dev.silt.formats.internal.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a file is laid out.
 *
 * @param headerLine 0 if there is none
 * @param names distinct, and one for each cell of a row
 * @param namedWidth how many columns there are up to the last that the file names
 * @param quotesMarkText whether the header does without quotes, so that those around a value say that it is text
 * @param isSpaced whether the header has a space after each delimiter, which is then no part of a value
 */
record Dialect(
        Charset encoding,
        char delimiter,
        long headerLine,
        List<String> names,
        int namedWidth,
        boolean quotesMarkText,
        boolean isSpaced,
        List<String> notes) {
    /** Of those that fit equally well the first wins, since commas are the likeliest to be part of a value. */
    static final String DELIMITERS = "\t;,|";

    static Dialect of(InputFile file, ReadOptions options) throws IOException {
        Charset encoding = encoding(file, options.encoding());
        Opening opening = bestOpening(file, encoding, options);
        List<String> given = options.columns();
        if (!given.isEmpty()) {
            if (Set.copyOf(given).size() < given.size() || given.contains("")) {
                throw new FormatException("The names of columns must be distinct and not empty: " + given);
            }
            return new Dialect(encoding, opening.delimiter, 0, given, given.size(), false, false, List.of());
        }
        if (opening.lines().isEmpty()) {
            throw opening.failure().orElseGet(() -> new FormatException(file.name() + " is empty"));
        }
        Opening.Line header = opening.header();
        if (header.cells().stream().anyMatch(name -> name.indexOf(0) >= 0)) {
            throw new FormatException(file.name() + ", line " + header.number() + ": the header has zero bytes. If the"
                    + " file is text, give its encoding, such as UTF-16LE.");
        }
        List<String> notes = new ArrayList<>();
        if (!header.equals(opening.lines().getFirst())) {
            notes.add("The header is on line " + header.number() + ". What is above it was skipped.");
        }
        if (header.typed() > 0 && header.typed() == opening.lines().getLast().typed()) {
            notes.add("Line " + header.number() + " was taken as the header, but looks like data. If it is, name the"
                    + " columns with the columns option.");
        }
        int namedWidth = header.cells().size();
        while (header.cells().get(namedWidth - 1).isEmpty()) {
            namedWidth--;
        }
        List<String> names = distinct(header.cells(), namedWidth, notes);
        return new Dialect(
                encoding,
                opening.delimiter,
                header.number(),
                names,
                namedWidth,
                !header.hasNeedlessQuotes(),
                header.isSpaced(),
                notes);
    }

    /** Whether a careful writer quotes this text whatever its type. */
    static boolean needsQuotes(String text, char delimiter) {
        return text.startsWith("#")
                || !text.strip().equals(text)
                || text.indexOf(delimiter) >= 0
                || hasAnyOf("\"\n\r" + DELIMITERS, text);
    }

    private static boolean hasAnyOf(String wanted, String text) {
        for (int i = 0; i < wanted.length(); i++) {
            if (text.indexOf(wanted.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Bytes that begin with the mark of UTF-16 cannot be UTF-8. */
    private static Charset encoding(InputFile file, Charset given) throws IOException {
        try (InputStream in = file.open()) {
            int mark = in.read() << Byte.SIZE | in.read();
            return given.equals(UTF_8) && (mark == 0xFEFF || mark == 0xFFFE) ? StandardCharsets.UTF_16 : given;
        }
    }

    private static Opening bestOpening(InputFile file, Charset encoding, ReadOptions options) throws IOException {
        char usual = options.delimiter().orElse(options.format() == Format.TSV ? '\t' : ',');
        if (usual == '"' || usual == '\n' || usual == '\r') {
            throw new FormatException("A quote or a line break cannot be the delimiter");
        }
        Opening best = Opening.of(file, encoding, usual);
        if (options.delimiter().isPresent()) {
            return best;
        }
        double most = 0;
        for (int i = 0; i < DELIMITERS.length(); i++) {
            Opening opening = Opening.of(file, encoding, DELIMITERS.charAt(i));
            double agreement = agreement(opening, options.columns());
            if (agreement > most) {
                most = agreement;
                best = opening;
            }
        }
        return best;
    }

    private static double agreement(Opening opening, List<String> columns) {
        if (opening.lines().isEmpty()) {
            return 0;
        }
        return opening.agreement(columns.isEmpty() ? opening.header().cells().size() : columns.size());
    }

    private static List<String> distinct(List<String> header, int namedWidth, List<String> notes) {
        Set<String> taken = new HashSet<>(header);
        Map<String, Integer> counts = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String written : header) {
            int place = names.size() + 1;
            int count = counts.merge(written, 1, Integer::sum);
            String name = written;
            if (written.isEmpty() || count > 1) {
                name = written.isEmpty() ? "column_" + place : written + "_" + count;
                while (!taken.add(name)) {
                    name += "_";
                }
                if (place <= namedWidth) {
                    notes.add("Column " + place + " is named " + Cells.shown(name) + ", since its name is "
                            + (written.isEmpty() ? "empty." : "taken."));
                }
            }
            names.add(name);
        }
        return names;
    }
}
