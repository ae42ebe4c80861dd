package dev.silt.typed.internal;

import dev.silt.columns.internal.vector.BytesVector;
import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** Reads scalars from the parts that {@link Leaves} gives them, and widens them. */
final class ScalarReaders {
    interface IntegerReader {
        long read(Chunk chunk);
    }

    interface DoubleReader {
        double read(Chunk chunk);
    }

    private ScalarReaders() {}

    static IntegerReader integers(Shape.Value stored) {
        int leaf = stored.first().index();
        return chunk -> chunk.number(leaf);
    }

    static DoubleReader doubles(Shape.Value stored) {
        int leaf = stored.first().index();
        return switch (stored.first().kind()) {
            case DOUBLE -> chunk -> Double.longBitsToDouble(chunk.number(leaf));
            case FLOAT -> chunk -> Float.intBitsToFloat((int) chunk.number(leaf));
            default -> chunk -> (double) chunk.number(leaf);
        };
    }

    static ValueReader of(Shape.Value stored, Scalar wanted) {
        int first = stored.first().index();
        int second = stored.parts().get(Math.min(1, stored.parts().size() - 1)).index();
        return switch (wanted) {
            case BOOLEAN -> chunk -> chunk.number(first) != 0;
            case BYTE -> chunk -> (byte) chunk.number(first);
            case SHORT -> chunk -> (short) chunk.number(first);
            case CHAR -> chunk -> (char) chunk.number(first);
            case INT -> chunk -> (int) chunk.number(first);
            case LONG -> chunk -> chunk.number(first);
            case FLOAT ->
                stored.type() == Scalar.FLOAT
                        ? chunk -> Float.intBitsToFloat((int) chunk.number(first))
                        : chunk -> (float) chunk.number(first);
            case DOUBLE -> doubles(stored)::read;
            case DECIMAL ->
                stored.type() == Scalar.DECIMAL
                        ? decimals(first, second, stored.parts().getLast().index())
                        : chunk -> BigDecimal.valueOf(chunk.number(first));
            case STRING, JSON -> chunk -> chunk.bytes(first).text(chunk.row);
            case BYTES -> chunk -> chunk.bytes(first).copy(chunk.row);
            case UUID -> chunk -> new UUID(chunk.number(first), chunk.number(second));
            case INSTANT -> chunk -> Instant.ofEpochSecond(chunk.number(first), chunk.number(second));
            case DATE -> chunk -> LocalDate.ofEpochDay(chunk.number(first));
            case DATE_TIME ->
                chunk -> LocalDateTime.ofEpochSecond(chunk.number(first), (int) chunk.number(second), ZoneOffset.UTC);
        };
    }

    private static ValueReader decimals(int digits, int scale, int bigDigits) {
        return chunk -> {
            BytesVector big = chunk.bytes(bigDigits);
            return big.start(chunk.row) == big.end(chunk.row)
                    ? BigDecimal.valueOf(chunk.number(digits), (int) chunk.number(scale))
                    : new BigDecimal(new BigInteger(big.copy(chunk.row)), (int) chunk.number(scale));
        };
    }
}
