package dev.silt.query.internal.eval;

import dev.silt.query.internal.data.Type;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Functions of dates and times. An instant is taken in UTC. */
final class TimeFunctions {
    private static final long SECOND = 1_000_000;
    private static final Map<String, Long> CLOCK_UNITS = Map.of(
            "day",
            Casts.MICROS_PER_DAY,
            "hour",
            3600 * SECOND,
            "minute",
            60 * SECOND,
            "second",
            SECOND,
            "millisecond",
            1000L);
    private static final Map<String, UnaryOperator<LocalDate>> CALENDAR_UNITS = Map.of(
            "year", date -> date.withDayOfYear(1),
            "quarter", date -> date.with(IsoFields.DAY_OF_QUARTER, 1),
            "month", date -> date.withDayOfMonth(1),
            "week", date -> date.with(DayOfWeek.MONDAY));
    private static final Map<String, ToLongFunction<LocalDate>> CALENDAR_PARTS = Map.of(
            "year",
            LocalDate::getYear,
            "quarter",
            date -> date.get(IsoFields.QUARTER_OF_YEAR),
            "month",
            LocalDate::getMonthValue,
            "week",
            date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
            "day",
            LocalDate::getDayOfMonth,
            "dayofyear",
            LocalDate::getDayOfYear,
            "dayofweek",
            date -> date.getDayOfWeek().getValue() % 7,
            "dow",
            date -> date.getDayOfWeek().getValue() % 7);
    private static final Set<String> PARTS = Stream.concat(
                    CALENDAR_PARTS.keySet().stream(), Stream.of("hour", "minute", "second", "epoch"))
            .collect(Collectors.toSet());

    static final Set<String> NAMES =
            Stream.concat(PARTS.stream(), Stream.of("date_trunc", "date_part")).collect(Collectors.toSet());

    private static final int REMEMBERED_DAYS = 4096;

    private TimeFunctions() {}

    static Optional<Node> find(Arguments in) {
        return switch (in.function()) {
            case "date_trunc" -> Optional.of(truncate(in, unit(in), time(in, 1)));
            case "date_part" -> Optional.of(part(in, unit(in), time(in, 1)));
            default ->
                PARTS.contains(in.function())
                        ? Optional.of(part(in, in.function(), time(in.count(1, 1), 0)))
                        : Optional.empty();
        };
    }

    private static String unit(Arguments in) {
        return in.count(2, 2)
                .constant(0, Type.TEXT)
                .toString()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("s$", "");
    }

    private static Node time(Arguments in, int index) {
        return in.get(index).type() == Type.INSTANT ? in.get(index) : in.as(index, Type.TIMESTAMP);
    }

    private static Node truncate(Arguments in, String unit, Node time) {
        UnaryOperator<LocalDate> start = CALENDAR_UNITS.get(unit);
        if (start != null) {
            return Kernels.ascending(
                    time, byDay(date -> Math.multiplyExact(start.apply(date).toEpochDay(), Casts.MICROS_PER_DAY)));
        }
        Long length = CLOCK_UNITS.get(unit);
        if (length == null) {
            throw in.error("the unit must be year, quarter, month, week, day, hour, minute, second or millisecond");
        }
        long micros = length;
        return Kernels.ascending(time, value -> value - Math.floorMod(value, micros));
    }

    private static Node part(Arguments in, String part, Node time) {
        ToLongFunction<LocalDate> ofDate = CALENDAR_PARTS.get(part);
        return switch (part) {
            case "hour" ->
                Kernels.longs(
                        Type.INTEGER, time, value -> Math.floorMod(value, Casts.MICROS_PER_DAY) / (3600 * SECOND));
            case "minute" ->
                Kernels.longs(Type.INTEGER, time, value -> Math.floorMod(value, 3600 * SECOND) / (60 * SECOND));
            case "second" -> Kernels.longs(Type.INTEGER, time, value -> Math.floorMod(value, 60 * SECOND) / SECOND);
            case "epoch" ->
                Kernels.doubles(
                        Casts.to(new Node(Type.INTEGER, time.kernel()), Type.DOUBLE), micros -> micros / SECOND);
            default -> {
                if (ofDate == null) {
                    throw in.error("the part must be one of " + new TreeSet<>(PARTS));
                }
                yield Kernels.longs(Type.INTEGER, time, byDay(ofDate));
            }
        };
    }

    /** The calendar is slow, and the days in a column are few. */
    private static LongUnaryOperator byDay(ToLongFunction<LocalDate> function) {
        long[] days = new long[REMEMBERED_DAYS];
        long[] results = new long[REMEMBERED_DAYS];
        Arrays.fill(days, Long.MIN_VALUE);
        return micros -> {
            long day = Math.floorDiv(micros, Casts.MICROS_PER_DAY);
            int slot = (int) day & (REMEMBERED_DAYS - 1);
            if (days[slot] != day) {
                results[slot] = function.applyAsLong(LocalDate.ofEpochDay(day));
                days[slot] = day;
            }
            return results[slot];
        };
    }

    static String format(LocalDateTime time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    }
}
