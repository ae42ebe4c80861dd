package dev.silt.typed;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Events with a field of every type, and seeded values that favour the extremes. */
public sealed interface Everything {
    enum Colour {
        RED,
        GREEN {},
        BLUE
    }

    record Primitives(boolean flag, byte tiny, short small, char letter, int count, long big, float ratio, double real)
            implements Everything {}

    record Values(
            String text, Colour colour, UUID id, Instant at, LocalDate day, LocalDateTime local, BigDecimal amount)
            implements Everything {}

    record Line(String item, int quantity, List<Long> serials) {}

    record Optionals(
            Optional<String> note,
            Integer boxed,
            OptionalInt count,
            OptionalLong big,
            OptionalDouble real,
            @Nullable Instant at,
            Optional<Line> line,
            @Nullable List<@Nullable Colour> colours)
            implements Everything {}

    record Nested(Line line, List<Line> lines, Map<String, List<Optional<Double>>> series, Map<String, Line> byName)
            implements Everything {}

    record Empty() implements Everything {}

    static Everything random(Random random) {
        Extremes any = new Extremes(random);
        return switch (random.nextInt(5)) {
            case 0 -> primitives(any);
            case 1 ->
                new Values(
                        any.text(),
                        any.of(Colour.values()),
                        new UUID(any.integer(), any.integer()),
                        any.instant(),
                        any.of(LocalDate.MIN, LocalDate.MAX, LocalDate.ofEpochDay(random.nextInt(30_000))),
                        any.of(LocalDateTime.MIN, LocalDateTime.MAX, LocalDateTime.of(2026, 3, 29, 2, 30)),
                        any.decimal());
            case 2 ->
                new Optionals(
                        any.maybe(any::text),
                        any.maybe(() -> (int) any.integer()).orElse(null),
                        any.of(OptionalInt.empty(), OptionalInt.of((int) any.integer())),
                        any.of(OptionalLong.empty(), OptionalLong.of(any.integer())),
                        any.of(OptionalDouble.empty(), OptionalDouble.of(any.real())),
                        any.maybe(any::instant).orElse(null),
                        any.maybe(() -> line(any)),
                        any.maybe(() -> any.list(() -> any.of(Colour.BLUE, null)))
                                .orElse(null));
            case 3 ->
                new Nested(
                        line(any),
                        any.list(() -> line(any)),
                        any.map(() -> any.list(() -> any.maybe(any::real))),
                        any.map(() -> line(any)));
            default -> new Empty();
        };
    }

    static Primitives primitives(Extremes any) {
        return new Primitives(
                any.of(true, false),
                (byte) any.integer(),
                (short) any.integer(),
                (char) any.integer(),
                (int) any.integer(),
                any.integer(),
                (float) any.real(),
                any.real());
    }

    private static Line line(Extremes any) {
        return new Line(any.text(), (int) any.integer(), any.list(any::integer));
    }
}
