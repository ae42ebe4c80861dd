package dev.silt.query.internal.eval;

import dev.silt.columns.internal.encoding.ValueKind;
import dev.silt.expr.Expr;
import dev.silt.query.internal.data.Ordering;
import dev.silt.query.internal.data.Type;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A condition that a column lies between two constants, which blocks can be skipped by. The ends are included, and are
 * longs, or {@link ValueKind#keyOf} doubles.
 */
public record Bounds(int column, long low, long high) {
    private static final Set<String> OPERATORS = Set.of("=", "<", "<=", ">", ">=");

    /** Null for any other condition. */
    public static @Nullable Bounds of(Expr condition, Scope scope) {
        if (!(condition instanceof Expr.Call(String operator, List<Expr> sides)) || !OPERATORS.contains(operator)) {
            return null;
        }
        boolean isMirrored = !(sides.getFirst() instanceof Expr.Column);
        Node constant = new Compiler(scope).compile(sides.get(isMirrored ? 0 : 1));
        if (!(sides.get(isMirrored ? 1 : 0) instanceof Expr.Column(String name)) || constant.value() == null) {
            return null;
        }
        int column = scope.indexOf(name);
        Type type = scope.typeOf(column);
        long[] equal = type.isLong() || type == Type.DOUBLE ? equalTo(constant, type) : new long[0];
        if (equal.length == 0) {
            return null;
        }
        boolean takesLess = operator.contains(isMirrored ? ">" : "<");
        boolean takesGreater = operator.contains(isMirrored ? "<" : ">");
        if (operator.contains("=")) {
            return new Bounds(column, takesLess ? Long.MIN_VALUE : equal[0], takesGreater ? Long.MAX_VALUE : equal[1]);
        } else if (takesLess ? equal[0] == Long.MIN_VALUE : equal[1] == Long.MAX_VALUE) {
            return new Bounds(column, 1, 0);
        }
        return takesLess
                ? new Bounds(column, Long.MIN_VALUE, equal[0] - 1)
                : new Bounds(column, equal[1] + 1, Long.MAX_VALUE);
    }

    /** The first and the last of a type's values that equal a constant; nothing if it is the column that is converted. */
    private static long[] equalTo(Node constant, Type type) {
        if (type == Type.INTEGER && constant.value() instanceof Double number && Math.abs(number) < 0x1p52) {
            return new long[] {(long) Math.ceil(number), (long) Math.floor(number)};
        }
        Node cast = Casts.implicit(constant, type == Type.TIMESTAMP ? Type.INSTANT : type);
        Object value = cast == null ? null : cast.value();
        if (value instanceof Double number) {
            return new long[] {ValueKind.keyOf(number == 0 ? -0.0 : number), Ordering.key(number)};
        }
        return value == null ? new long[0] : new long[] {Type.unbox(value), Type.unbox(value)};
    }

    public Bounds and(Bounds other) {
        return new Bounds(column, Math.max(low, other.low), Math.min(high, other.high));
    }

    /** A block of nulls has its least above its greatest. */
    public boolean overlaps(long min, long max) {
        return Math.max(min, low) <= Math.min(max, high);
    }

    /** The same for a double column's digits under an exponent. */
    Bounds scaled(int exponent) {
        double power = Math.pow(10, exponent);
        return new Bounds(column, firstDigits(power, key -> key >= low), firstDigits(power, key -> key > high) - 1);
    }

    private static long firstDigits(double power, LongPredicate isReached) {
        long from = -(1L << 62);
        for (long to = 1L << 62; from < to; ) {
            long middle = (from >> 1) + (to >> 1) + (from & to & 1);
            if (isReached.test(ValueKind.keyOf(middle / power))) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return from;
    }
}
