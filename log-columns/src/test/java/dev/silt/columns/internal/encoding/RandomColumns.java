package dev.silt.columns.internal.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/** Columns whose length, distribution and share of nulls change at random, often at the edge of a block. */
final class RandomColumns {
    private static final int[] LENGTHS = {1, 2, 7, 33, 500, 1023, 1024, 1024, 1025, 2048, 3000, 9000};
    private static final double[] NULL_SHARES = {0, 0, 0, 0, 0.002, 0.05, 0.5, 0.99, 1};
    private static final long[] EXTREME_LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, 1, Long.MIN_VALUE + 1};
    private static final double[] EXTREME_DOUBLES = {
        Double.NaN, -0.0, 0.0, 1 / 0.0, -1 / 0.0, Double.MIN_VALUE, Double.MAX_VALUE, Float.MIN_VALUE, 0x1p53, 0.1 + 0.2
    };
    private static final String[] EXTREME_TEXTS = {"", "\0", Cells.utf8("\uD83E\uDD80"), "\u00FF", "x".repeat(9000)};

    private final ValueKind kind;
    private final Random random;

    RandomColumns(ValueKind kind, Random random) {
        this.kind = kind;
        this.random = random;
    }

    List<Object> next() {
        List<Object> cells = new ArrayList<>();
        for (int parts = random.nextInt(5); parts > 0; parts--) {
            IntFunction<Object> values = values();
            double nulls = NULL_SHARES[random.nextInt(NULL_SHARES.length)];
            double extremes = random.nextInt(3) == 0 ? 0.01 : 0;
            cells.addAll(Cells.generate(LENGTHS[random.nextInt(LENGTHS.length)], row -> {
                if (random.nextDouble() < nulls) {
                    return null;
                }
                return random.nextDouble() < extremes ? extreme() : values.apply(row);
            }));
        }
        return cells;
    }

    private IntFunction<Object> values() {
        IntToLongFunction integers = integers();
        double power = Math.pow(10, random.nextInt(6));
        boolean anyBits = random.nextInt(4) == 0;
        return row -> {
            long integer = integers.applyAsLong(row);
            return switch (kind) {
                case INTEGER -> integer;
                case FLOAT -> anyBits ? (long) (int) integer : bits(integer / power);
                case DOUBLE -> anyBits ? integer : bits(integer / power);
                case BYTES -> Long.toString(integer).repeat(anyBits ? (int) (integer & 3) : 1);
            };
        };
    }

    private IntToLongFunction integers() {
        long base = random.nextLong() >> random.nextInt(64);
        int shift = random.nextInt(64);
        int small = 1 + random.nextInt(200);
        return switch (random.nextInt(7)) {
            case 0 -> _ -> base;
            case 1 -> _ -> base + (random.nextLong() >>> shift);
            case 2 -> row -> base + 100L * row + random.nextInt(small);
            case 3 -> row -> base * (row / small);
            case 4 -> _ -> base + 60L * random.nextInt(small);
            case 5 -> _ -> Long.reverse(random.nextInt(small)) >> shift;
            default -> _ -> random.nextInt(10) == 0 ? random.nextLong() >> shift : random.nextInt(small);
        };
    }

    private Object extreme() {
        long extremeLong = EXTREME_LONGS[random.nextInt(EXTREME_LONGS.length)];
        return switch (kind) {
            case INTEGER -> extremeLong;
            case BYTES -> EXTREME_TEXTS[random.nextInt(EXTREME_TEXTS.length)];
            // All ones is a negative NaN with a payload.
            case FLOAT, DOUBLE ->
                extremeLong == -1 ? -1L : bits(EXTREME_DOUBLES[random.nextInt(EXTREME_DOUBLES.length)]);
        };
    }

    private long bits(double value) {
        return kind == ValueKind.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }
}
