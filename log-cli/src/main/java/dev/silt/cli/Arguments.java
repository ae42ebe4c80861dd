package dev.silt.cli;

import dev.silt.formats.DateOrder;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import picocli.CommandLine.TypeConversionException;

/** Parses the kinds of value that commands share, with errors that say what is expected. */
final class Arguments {
    static final String FORMATS = "csv|tsv|jsonl|json|parquet|avro|slop";

    private Arguments() {}

    static boolean isStandardStream(Path file) {
        return file.toString().equals("-");
    }

    /** An empty path is most likely an unset shell variable, and Java would take it for the current directory. */
    static Path path(String text) {
        if (text.isEmpty()) {
            throw new TypeConversionException("the path is empty");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw expected("a path in this locale. Try LC_ALL=C.UTF-8", text);
        }
    }

    /** Java puts U+FFFD for each byte that it cannot decode, which would make different texts one. */
    static String decoded(String text) {
        if (text.indexOf('\ufffd') >= 0) {
            throw expected("text in this locale. Try LC_ALL=C.UTF-8", text);
        }
        return text;
    }

    static long count(String text) {
        if (text.matches("\\d+")) {
            try {
                return Long.parseLong(text);
            } catch (NumberFormatException e) {
                throw expected("a number up to " + Long.MAX_VALUE, text);
            }
        }
        throw expected("a whole number, 0 or more", text);
    }

    /** A time without a zone is in UTC, so that a command means the same on every machine. */
    static Instant time(String text) {
        String iso = text.replace(' ', 'T');
        try {
            if (!iso.contains("T")) {
                return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            TemporalAccessor time =
                    DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
        } catch (DateTimeParseException e) {
            throw expected("a time like 2026-03-01, 2026-03-01T09:30 (both UTC) or 2026-03-01T09:30:00+01:00", text);
        }
    }

    /** A tab is hard to type. */
    static char character(String text) {
        if (text.equals("tab") || text.equals("\\t")) {
            return '\t';
        }
        if (text.length() != 1) {
            throw expected("one character, or 'tab'", text);
        }
        return text.charAt(0);
    }

    static Charset encoding(String text) {
        try {
            return Charset.forName(text);
        } catch (IllegalArgumentException e) {
            throw expected("a known encoding, such as windows-1252, iso-8859-1 or utf-16", text);
        }
    }

    static DateOrder dateOrder(String text) {
        return switch (text) {
            case "day-first" -> DateOrder.DAY_FIRST;
            case "month-first" -> DateOrder.MONTH_FIRST;
            default -> throw expected("day-first or month-first", text);
        };
    }

    static TypeConversionException expected(String what, String found) {
        return new TypeConversionException("'" + found + "' is not " + what);
    }
}
