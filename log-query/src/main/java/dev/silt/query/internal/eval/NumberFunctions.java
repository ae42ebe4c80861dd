package dev.silt.query.internal.eval;

import dev.silt.expr.QueryException;
import dev.silt.query.internal.data.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/** Functions of one number. They keep its type, or give a double. */
public final class NumberFunctions {
    static final Set<String> NAMES =
            Set.of("neg", "abs", "round", "floor", "ceil", "ceiling", "sqrt", "ln", "log10", "exp", "isnan");

    private static final int MAX_SCALE = 10_000;

    private NumberFunctions() {}

    static Optional<Node> find(Arguments in) {
        if (!NAMES.contains(in.function())) {
            return Optional.empty();
        }
        in.count(1, in.function().equals("round") ? 2 : 1);
        return Optional.of(
                switch (in.function()) {
                    case "neg" -> of(in, Math::negateExact, value -> -value, BigDecimal::negate);
                    case "abs" -> of(in, Math::absExact, Math::abs, BigDecimal::abs);
                    case "round" -> round(in);
                    case "floor" -> of(in, value -> value, Math::floor, value -> value.setScale(0, RoundingMode.FLOOR));
                    case "sqrt" -> Kernels.doubles(in.as(0, Type.DOUBLE), Math::sqrt);
                    case "ln" -> Kernels.doubles(in.as(0, Type.DOUBLE), Math::log);
                    case "log10" -> Kernels.doubles(in.as(0, Type.DOUBLE), Math::log10);
                    case "exp" -> Kernels.doubles(in.as(0, Type.DOUBLE), Math::exp);
                    case "isnan" ->
                        Comparisons.compare(
                                "=", List.of(in.as(0, Type.DOUBLE), Node.constant(Type.DOUBLE, Double.NaN)));
                    default -> of(in, value -> value, Math::ceil, value -> value.setScale(0, RoundingMode.CEILING));
                });
    }

    private static Node of(
            Arguments in, LongUnaryOperator integer, DoubleUnaryOperator real, UnaryOperator<BigDecimal> decimal) {
        return switch (in.get(0).type()) {
            case INTEGER -> Kernels.longs(Type.INTEGER, in.get(0), integer);
            case DECIMAL ->
                Kernels.rowByRow(
                        Type.DECIMAL,
                        List.of(in.get(0)),
                        values -> decimal.apply(requireUsualScale((BigDecimal) values[0])));
            default -> Kernels.doubles(in.as(0, Type.DOUBLE), real);
        };
    }

    /** Halves go away from zero. */
    private static Node round(Arguments in) {
        int places = in.size() == 1 ? 0 : Math.clamp((Long) in.constant(1, Type.INTEGER), -400, 400);
        double power = Math.pow(10, Math.abs(places));
        UnaryOperator<BigDecimal> exactly =
                value -> value.setScale(Math.min(places, value.scale()), RoundingMode.HALF_UP);
        return of(
                in,
                value -> places >= 0
                        ? value
                        : exactly.apply(BigDecimal.valueOf(value)).longValueExact(),
                value -> {
                    double rounded = places < 0 ? whole(value / power) * power : whole(value * power) / power;
                    return Double.isFinite(rounded) ? rounded : places < 0 && Double.isFinite(value) ? 0 : value;
                },
                exactly);
    }

    private static double whole(double value) {
        double below = Math.floor(Math.abs(value));
        return Math.copySign(Math.abs(value) - below >= 0.5 ? below + 1 : below, value);
    }

    /** The shortest digits that give it back, with an exponent only below 0.0001 and from 1e16. */
    static String format(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        } else if (value == 0) {
            return Double.toString(value);
        }
        BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= -4 && exponent < 16
                ? digits.setScale(Math.max(1, digits.scale())).toPlainString()
                : String.format(
                        Locale.ROOT,
                        "%se%+03d",
                        digits.scaleByPowerOfTen(-exponent).toPlainString(),
                        exponent);
    }

    /** Lining up 1e999999999 with 1 would take all memory. */
    public static BigDecimal requireUsualScale(BigDecimal value) {
        if (value.scale() < -MAX_SCALE || value.scale() > MAX_SCALE) {
            throw new QueryException("The decimal " + value + " has too large an exponent to calculate with");
        }
        return value;
    }
}
