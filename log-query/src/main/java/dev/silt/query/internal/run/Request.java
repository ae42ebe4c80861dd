package dev.silt.query.internal.run;

import dev.silt.expr.Expr;
import java.util.List;

/** A query as it was written. No selected columns means all fields. */
public record Request(
        List<Expr> select,
        List<Expr> where,
        List<Expr> groupBy,
        List<Expr> having,
        List<Expr.Order> orderBy,
        boolean distinct,
        long skip,
        long limit) {}
