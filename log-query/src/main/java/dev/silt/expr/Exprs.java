package dev.silt.expr;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@link Expr}s; import it statically. An <em>operand</em> is an expression or the name of a column, and a
 * <em>value</em> an expression or a constant. So {@code eq("city", "Oslo")} compares a column with a string.
 */
public final class Exprs {
    private Exprs() {}

    public static Expr column(String name) {
        return new Expr.Column(name);
    }

    public static Expr value(@Nullable Object value) {
        return value instanceof Expr expr ? expr : new Expr.Literal(value);
    }

    public static Expr operand(Object operand) {
        return operand instanceof String name ? column(name) : value(operand);
    }

    /** Any operator or function of SQL, such as {@code call("substr", "city", 1, 3)}. */
    public static Expr call(String function, Object operand, @Nullable Object... values) {
        return new Expr.Call(
                function,
                Stream.concat(Stream.of(operand(operand)), Arrays.stream(values).map(Exprs::value))
                        .toList());
    }

    private static Expr binary(String operator, Object operand, @Nullable Object value) {
        return new Expr.Call(operator, List.of(operand(operand), value(value)));
    }

    public static Expr eq(Object operand, Object value) {
        return binary("=", operand, value);
    }

    public static Expr ne(Object operand, Object value) {
        return binary("<>", operand, value);
    }

    public static Expr lt(Object operand, Object value) {
        return binary("<", operand, value);
    }

    public static Expr le(Object operand, Object value) {
        return binary("<=", operand, value);
    }

    public static Expr gt(Object operand, Object value) {
        return binary(">", operand, value);
    }

    public static Expr ge(Object operand, Object value) {
        return binary(">=", operand, value);
    }

    /** Both ends are included. */
    public static Expr between(Object operand, Object low, Object high) {
        return and(ge(operand, low), le(operand, high));
    }

    public static Expr in(Object operand, @Nullable Object... values) {
        return call("in", operand, values);
    }

    /** In the pattern, {@code %} is any text and {@code _} any one character. */
    public static Expr like(Object operand, String pattern) {
        return binary("like", operand, pattern);
    }

    public static Expr isNull(Object operand) {
        return call("is_null", operand);
    }

    public static Expr and(Expr... conditions) {
        return new Expr.Call("and", List.of(conditions));
    }

    public static Expr or(Expr... conditions) {
        return new Expr.Call("or", List.of(conditions));
    }

    public static Expr not(Expr condition) {
        return call("not", condition);
    }

    /** {@code CASE WHEN condition THEN value ELSE otherwise END}. */
    public static Expr when(Expr condition, @Nullable Object value, @Nullable Object otherwise) {
        return call("case", condition, value, otherwise);
    }

    public static Expr plus(Object operand, Object value) {
        return binary("+", operand, value);
    }

    public static Expr minus(Object operand, Object value) {
        return binary("-", operand, value);
    }

    public static Expr times(Object operand, Object value) {
        return binary("*", operand, value);
    }

    /** Gives a double, also for two integers. */
    public static Expr divide(Object operand, Object value) {
        return binary("/", operand, value);
    }

    public static Expr round(Object operand, int places) {
        return binary("round", operand, places);
    }

    /** The start, in UTC, of a time's year, quarter, month, week, day, hour, minute, second or millisecond. */
    public static Expr dateTrunc(String unit, Object operand) {
        return new Expr.Call("date_trunc", List.of(value(unit), operand(operand)));
    }

    /** The number of rows. */
    public static Expr count() {
        return new Expr.Call("count", List.of());
    }

    /** The number of values that are not null. */
    public static Expr count(Object operand) {
        return call("count", operand);
    }

    public static Expr countDistinct(Object operand) {
        return call("count_distinct", operand);
    }

    /** Of integers and decimals it is exact, or fails. */
    public static Expr sum(Object operand) {
        return call("sum", operand);
    }

    public static Expr min(Object operand) {
        return call("min", operand);
    }

    public static Expr max(Object operand) {
        return call("max", operand);
    }

    public static Expr avg(Object operand) {
        return call("avg", operand);
    }
}
