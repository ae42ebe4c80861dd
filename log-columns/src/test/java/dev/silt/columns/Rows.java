package dev.silt.columns;

import static dev.silt.columns.ColumnType.BYTE;
import static dev.silt.columns.ColumnType.BYTES;
import static dev.silt.columns.ColumnType.CHAR;
import static dev.silt.columns.ColumnType.CSTRING;
import static dev.silt.columns.ColumnType.CUSTOM;
import static dev.silt.columns.ColumnType.DOUBLE;
import static dev.silt.columns.ColumnType.DOUBLES;
import static dev.silt.columns.ColumnType.ENUM;
import static dev.silt.columns.ColumnType.FLOAT;
import static dev.silt.columns.ColumnType.FLOATS;
import static dev.silt.columns.ColumnType.INT;
import static dev.silt.columns.ColumnType.INTS;
import static dev.silt.columns.ColumnType.LONG;
import static dev.silt.columns.ColumnType.LONGS;
import static dev.silt.columns.ColumnType.SHORT;
import static dev.silt.columns.ColumnType.STRING;
import static dev.silt.columns.ColumnType.TXT;
import static dev.silt.columns.ColumnType.VARINT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values for tests, and whole columns as lists. */
final class Rows {
    static final List<ColumnType<?>> TYPES = Stream.<ColumnType<?>>of(
                    BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE, VARINT, STRING, CSTRING, TXT, ENUM, BYTES, INTS, LONGS,
                    FLOATS, DOUBLES, CUSTOM)
            .<ColumnType<?>>flatMap(type -> Stream.of(type, type.bigEndian()))
            .distinct()
            .<ColumnType<?>>flatMap(type -> Stream.of(type, type.list()))
            .toList();

    private static final long[] LONG_EXTREMES = {
        0, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, 128, 32768
    };
    private static final double[] DOUBLE_EXTREMES = {
        Double.NaN, -0.0, 0.0, Double.MIN_VALUE, -Double.MAX_VALUE, Double.POSITIVE_INFINITY
    };
    private static final String[] TEXTS = {"", "a", "東京", "😀", "\uFFFD", "\r"};

    private Rows() {}

    static List<Column<?>> everyColumn(ColumnStorage storage) {
        return TYPES.stream()
                .filter(type -> storage != ColumnStorage.ENCODED || !type.isList())
                .<Column<?>>flatMap(type -> Stream.of(
                        Column.of(type.toString(), type).with(storage),
                        Column.of(type + "?", type).with(storage).nullable()))
                .toList();
    }

    static Object random(ColumnType<?> type, Random random) {
        if (type.isList()) {
            return Stream.generate(() -> random(type.baseType(), random))
                    .limit(random.nextInt(3))
                    .toList();
        }
        long bits = random.nextBoolean() ? LONG_EXTREMES[random.nextInt(LONG_EXTREMES.length)] : random.nextLong();
        double real =
                random.nextBoolean() ? DOUBLE_EXTREMES[random.nextInt(DOUBLE_EXTREMES.length)] : random.nextGaussian();
        int length = random.nextInt(3);
        return switch (type.javaType().getSimpleName()) {
            case "Byte" -> Byte.valueOf((byte) bits);
            case "Short" -> Short.valueOf((short) bits);
            case "Character" -> Character.valueOf((char) bits);
            case "Integer" -> Integer.valueOf((int) bits);
            case "Long" -> Long.valueOf(type.equals(VARINT) ? bits & Long.MAX_VALUE : bits);
            case "Float" -> Float.valueOf((float) real);
            case "Double" -> Double.valueOf(real);
            case "byte[]" -> Arrays.copyOf(new byte[] {(byte) bits, 10}, length);
            case "int[]" -> Arrays.copyOf(new int[] {(int) bits, 1}, length);
            case "long[]" -> Arrays.copyOf(new long[] {bits, 1}, length);
            case "float[]" -> Arrays.copyOf(new float[] {(float) real, 1}, length);
            case "double[]" -> Arrays.copyOf(new double[] {real, 1}, length);
            default -> TEXTS[random.nextInt(TEXTS.length)].repeat(length);
        };
    }

    static List<@Nullable Object> read(Table table, Column<?> column) {
        List<@Nullable Object> values = new ArrayList<>();
        for (ColumnReader<?> reader = table.reader(column); reader.hasNext(); ) {
            values.add(comparable(reader.next()));
        }
        return values;
    }

    /** Arrays become text, so that equal values are equal. */
    static @Nullable Object comparable(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Rows::comparable).toList();
        }
        return value != null && value.getClass().isArray() ? Arrays.deepToString(new Object[] {value}) : value;
    }
}
