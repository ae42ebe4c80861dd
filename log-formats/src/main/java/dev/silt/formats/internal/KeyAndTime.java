package dev.silt.formats.internal;

import dev.silt.BulkLoad;
import dev.silt.formats.FormatException;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.internal.JavaTypes;
import dev.silt.typed.internal.FieldPaths;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks each entry's key and timestamp from its row. */
final class KeyAndTime {
    /** A count since 1970 that falls between 1973 and 2286 does so in only one of these. */
    private static final List<ChronoUnit> UNITS =
            List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);

    private static final long MIN_SECONDS = 100_000_000L;
    private static final long MAX_SECONDS = 10_000_000_000L;

    /** A column, or a field within one, and its value in the row in hand. */
    private static final class Pick {
        final String name;
        final int column;
        final List<Field> within;

        @Nullable
        Object value;

        Pick(String name, List<Field> columns) {
            this.name = name;
            List<Field> path = FieldPaths.find(new FieldType.RecordOf(columns), name);
            if (path.isEmpty()) {
                throw new FormatException("There is no column '" + name + "'. The file has "
                        + columns.stream().map(Field::name).toList());
            }
            FieldType type = path.getLast().type().required();
            if (type == Scalar.BYTES || !(type instanceof Scalar || type instanceof FieldType.EnumOf)) {
                throw new FormatException("Column '" + name + "' has type " + type + ", and so is no key or time");
            }
            column = columns.indexOf(path.getFirst());
            within = path.subList(1, path.size());
        }

        void see(int seen, @Nullable Object whole) {
            if (seen == column) {
                value = whole;
                for (Field field : within) {
                    Object parts = value instanceof Row row ? row.toMap() : value;
                    value = parts instanceof Map<?, ?> map ? map.get(field.name()) : null;
                }
            }
        }
    }

    private final @Nullable Pick key;
    private final @Nullable Pick time;
    private @Nullable ChronoUnit unit;
    private long withoutKey;
    private boolean hadNoZone;

    KeyAndTime(@Nullable String keyColumn, @Nullable String timeColumn, List<Field> columns) {
        key = keyColumn == null ? null : new Pick(keyColumn, columns);
        time = timeColumn == null ? null : new Pick(timeColumn, columns);
    }

    boolean needs(int column) {
        return (key != null && key.column == column) || (time != null && time.column == column);
    }

    void see(int column, Object value) {
        if (key != null) {
            key.see(column, value);
        }
        if (time != null) {
            time.see(column, value);
        }
    }

    void applyTo(BulkLoad load) {
        if (key != null) {
            String text =
                    key.value instanceof BigDecimal number ? number.toPlainString() : Objects.toString(key.value, "");
            if (text.isEmpty()) {
                withoutKey++;
            } else {
                load.key(text);
            }
            key.value = null;
        }
        if (time != null) {
            load.at(instant(time.name, time.value));
            time.value = null;
        }
    }

    private Instant instant(String column, @Nullable Object value) {
        hadNoZone |= value instanceof LocalDate || value instanceof LocalDateTime;
        return switch (value) {
            case Instant instant -> instant;
            case LocalDateTime local -> local.toInstant(ZoneOffset.UTC);
            case LocalDate date -> date.atStartOfDay().toInstant(ZoneOffset.UTC);
            case Number count when JavaTypes.isInteger(count) -> sinceEpoch(column, count.longValue());
            case Number seconds
            when unitOf(seconds.longValue()) == ChronoUnit.SECONDS ->
                Instant.EPOCH.plusNanos(
                        new BigDecimal(seconds.toString()).movePointRight(9).longValue());
            case null -> throw new IllegalArgumentException("Column '" + column + "' gives the time, and has no value");
            default ->
                throw new IllegalArgumentException("Column '" + column + "' gives the time, but not all of its values"
                        + " are times of one kind. Here it holds '" + value + "'. To find the first that is not, give"
                        + " the column a type");
        };
    }

    private Instant sinceEpoch(String column, long count) {
        unit = unit == null ? unitOf(count) : unit;
        if (unit == null || unit != unitOf(count)) {
            throw new IllegalArgumentException("Column '" + column + "' gives the time, but " + count
                    + " is no count of " + (unit == null ? "seconds, or of smaller units," : name(unit))
                    + " from 1970 to between 1973 and 2286");
        }
        return Instant.EPOCH.plus(count, unit);
    }

    private static @Nullable ChronoUnit unitOf(long count) {
        for (ChronoUnit each : UNITS) {
            long seconds = count / ChronoUnit.SECONDS.getDuration().dividedBy(each.getDuration());
            if (seconds >= MIN_SECONDS && seconds < MAX_SECONDS) {
                return each;
            }
        }
        return null;
    }

    private static String name(ChronoUnit unit) {
        return unit.toString().toLowerCase(Locale.ROOT);
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (key != null && withoutKey > 0) {
            notes.add(withoutKey + " rows have no value in '" + key.name + "', and so no key.");
        }
        if (time != null && unit != null) {
            notes.add("Timestamps are '" + time.name + "' read as " + name(unit) + " since 1970.");
        }
        if (time != null && hadNoZone) {
            notes.add("Timestamps are '" + time.name + "', which has no zone, read as UTC.");
        }
        return notes;
    }
}
