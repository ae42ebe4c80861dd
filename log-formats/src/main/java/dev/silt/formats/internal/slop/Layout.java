package dev.silt.formats.internal.slop;

import static java.util.Objects.requireNonNull;

import dev.silt.formats.internal.slop.Lane.Kind;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spreads fields of any type over columns of Slop's own types, and gathers them again. */
final class Layout {
    /** Moves a value to its lanes and back. A null is put as blanks, so that lanes stay in step. */
    record Shape(Consumer<@Nullable Object> put, Supplier<@Nullable Object> take) {}

    private final Set<String> names = new HashSet<>();
    final List<Lane> lanes = new ArrayList<>();
    final List<Shape> shapes = new ArrayList<>();

    Layout(List<Field> fields) {
        fields.forEach(field -> shapes.add(shape(field.type(), field.name(), false)));
    }

    private Shape shape(FieldType type, String name, boolean repeated) {
        return switch (type) {
            case Scalar scalar -> scalar(scalar, name, repeated);
            case FieldType.EnumOf _ -> lane(name, Kind.ENUM, repeated);
            case FieldType.OptionalOf(FieldType value) ->
                optional(shape(value, name, repeated), lane(name + "-present", Kind.BYTE, repeated));
            case FieldType.ListOf(FieldType item) ->
                list(lane(name + "-count", Kind.INT, repeated), shape(item, name + "-item", true));
            case FieldType.MapOf(FieldType value) ->
                map(
                        lane(name + "-count", Kind.INT, repeated),
                        lane(name + "-key", Kind.TEXT, true),
                        shape(value, name + "-value", true));
            case FieldType.RecordOf(List<Field> fields) ->
                record(
                        List.copyOf(fields.stream().map(Field::name).toList()),
                        fields.stream()
                                .map(field -> shape(field.type(), name + "-" + field.name(), repeated))
                                .toList());
        };
    }

    private Shape scalar(Scalar type, String name, boolean repeated) {
        return switch (type) {
            case BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE, BYTES -> lane(name, Kind.valueOf(type.name()), repeated);
            case STRING, JSON -> lane(name, Kind.TEXT, repeated);
            case BOOLEAN ->
                as(
                        lane(name, Kind.BYTE, repeated),
                        value -> (byte) ((boolean) value ? 1 : 0),
                        stored -> (byte) stored != 0);
            case DECIMAL, UUID ->
                as(
                        lane(name, Kind.TEXT, repeated),
                        Object::toString,
                        text -> text.equals("") ? null : type.parse((String) text));
            case DATE ->
                as(
                        lane(name, Kind.LONG, repeated),
                        date -> ((LocalDate) date).toEpochDay(),
                        day -> LocalDate.ofEpochDay((long) day));
            case DATE_TIME ->
                as(
                        scalar(Scalar.INSTANT, name, repeated),
                        time -> ((LocalDateTime) time).toInstant(ZoneOffset.UTC),
                        time -> LocalDateTime.ofInstant((Instant) time, ZoneOffset.UTC));
            case INSTANT ->
                instant(lane(name + "-seconds", Kind.LONG, repeated), lane(name + "-nanos", Kind.INT, repeated));
        };
    }

    private Shape lane(String name, Kind kind, boolean repeated) {
        String free = name;
        while (free.isEmpty() || !names.add(free)) {
            free += "_";
        }
        Lane lane = new Lane(free, kind, repeated);
        lanes.add(lane);
        return new Shape(lane::put, lane::take);
    }

    private static Object required(Shape shape) {
        return requireNonNull(shape.take.get());
    }

    private static Shape as(Shape stored, UnaryOperator<Object> write, Function<Object, @Nullable Object> read) {
        return new Shape(
                value -> stored.put.accept(value == null ? null : write.apply(value)),
                () -> read.apply(required(stored)));
    }

    private static Shape instant(Shape seconds, Shape nanos) {
        return new Shape(
                value -> {
                    Instant time = value == null ? Instant.EPOCH : (Instant) value;
                    seconds.put.accept(time.getEpochSecond());
                    nanos.put.accept(time.getNano());
                },
                () -> Instant.ofEpochSecond((long) required(seconds), (int) required(nanos)));
    }

    private static Shape optional(Shape inner, Shape present) {
        return new Shape(
                value -> {
                    inner.put.accept(value);
                    present.put.accept((byte) (value == null ? 0 : 1));
                },
                () -> {
                    Object value = inner.take.get();
                    return (byte) required(present) == 0 ? null : value;
                });
    }

    private static Shape list(Shape count, Shape item) {
        return new Shape(
                value -> {
                    List<?> items = value == null ? List.of() : (List<?>) value;
                    count.put.accept(items.size());
                    items.forEach(item.put);
                },
                () -> Stream.generate(item.take).limit((int) required(count)).toList());
    }

    private static Shape map(Shape count, Shape key, Shape item) {
        return new Shape(
                value -> {
                    Map<?, ?> entries = value == null ? Map.of() : (Map<?, ?>) value;
                    count.put.accept(entries.size());
                    entries.keySet().forEach(key.put);
                    entries.values().forEach(item.put);
                },
                () -> {
                    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
                    for (int left = (int) required(count); left > 0; left--) {
                        entries.put(required(key), item.take.get());
                    }
                    return entries;
                });
    }

    private static Shape record(List<String> names, List<Shape> parts) {
        return new Shape(
                value -> {
                    for (int i = 0; i < parts.size(); i++) {
                        parts.get(i).put.accept(value == null ? null : ((Row) value).get(i));
                    }
                },
                () -> Row.wrap(
                        "", names, parts.stream().map(part -> part.take.get()).toArray()));
    }
}
