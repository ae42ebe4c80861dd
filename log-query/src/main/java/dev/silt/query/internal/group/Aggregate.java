package dev.silt.query.internal.group;

import dev.silt.expr.Expr;
import dev.silt.query.internal.data.Type;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The aggregate functions. */
public enum Aggregate {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    AVG,
    MIN,
    MAX;

    public static Optional<Aggregate> of(Expr expr) {
        return expr instanceof Expr.Call call
                ? Arrays.stream(values())
                        .filter(each -> each.name().equalsIgnoreCase(call.function()))
                        .findFirst()
                : Optional.empty();
    }

    /** Null if it cannot take the argument. */
    public @Nullable Type resultFor(Type argument) {
        return switch (this) {
            case COUNT -> Type.INTEGER;
            case COUNT_DISTINCT -> argument == Type.OTHER ? null : Type.INTEGER;
            case MIN, MAX -> argument == Type.OTHER ? null : argument;
            case SUM ->
                argument.isNumber() ? argument : argument.isLong() && !argument.isTemporal() ? Type.INTEGER : null;
            case AVG -> SUM.resultFor(argument) == null ? null : Type.DOUBLE;
        };
    }
}
