package dev.silt.formats.internal.json;

import dev.silt.schema.Scalar;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ISO 8601 spellings of which a time type loses nothing: no offset from UTC, no leap second, no hour 24. */
final class IsoTimes {
    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String TIME = DAY + "T\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?";
    private static final Pattern DATE = Pattern.compile(DAY);
    private static final Pattern DATE_TIME = Pattern.compile(TIME);
    private static final Pattern INSTANT = Pattern.compile(TIME + "(?:Z|\\+00:00)");
    private static final int FRACTION_START = "2000-01-01T00:00:00.".length();
    private static final int NANO_DIGITS = 9;

    private IsoTimes() {}

    /** Null if the text is not such a value of the type. */
    static @Nullable Object read(Scalar type, String text) {
        try {
            return switch (type) {
                case DATE -> DATE.matcher(text).matches() ? date(text) : null;
                case DATE_TIME -> DATE_TIME.matcher(text).matches() ? time(text, text.length()) : null;
                case INSTANT ->
                    INSTANT.matcher(text).matches()
                            ? time(text, text.length() - (text.endsWith("Z") ? "Z" : "+00:00").length())
                                    .toInstant(ZoneOffset.UTC)
                            : null;
                default -> null;
            };
        } catch (DateTimeException notInTheCalendar) {
            return null;
        }
    }

    private static LocalDate date(String text) {
        return LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
    }

    private static LocalDateTime time(String text, int end) {
        int nanos = 0;
        for (int i = FRACTION_START; i < FRACTION_START + NANO_DIGITS; i++) {
            nanos = nanos * 10 + (i < end ? text.charAt(i) - '0' : 0);
        }
        return date(text).atTime(number(text, 11, 13), number(text, 14, 16), number(text, 17, 19), nanos);
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
