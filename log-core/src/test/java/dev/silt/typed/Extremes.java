package dev.silt.typed;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded values, often at the edge of their type. */
public record Extremes(Random random) {
    @SafeVarargs
    public final <T> T of(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    public long integer() {
        return of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong() >> random.nextInt(64));
    }

    public double real() {
        return of(Double.NaN, -0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, random.nextInt(9999) / 100.0);
    }

    public String text() {
        return of("", "a\0b", "Zoë 東京 🦀", "item-" + random.nextInt(500), "x".repeat(random.nextInt(300)));
    }

    public Instant instant() {
        return of(Instant.MIN, Instant.MAX, Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000)));
    }

    public BigDecimal decimal() {
        BigInteger digits = BigInteger.valueOf(integer()).shiftLeft(of(0, 0, 1, 200));
        return new BigDecimal(digits, of(0, 2, -3, Integer.MAX_VALUE));
    }

    public <T> Optional<T> maybe(Supplier<T> value) {
        return random.nextBoolean() ? Optional.of(value.get()) : Optional.empty();
    }

    public <T> List<T> list(Supplier<T> item) {
        return Stream.generate(item).limit(of(0, 1, 3)).toList();
    }

    public <T> Map<String, T> map(Supplier<T> value) {
        Map<String, T> map = new LinkedHashMap<>();
        list(this::text).forEach(key -> map.put(key, value.get()));
        return map;
    }
}
