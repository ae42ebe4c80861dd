package dev.silt.query.internal.eval;

import dev.silt.expr.Expr;
import dev.silt.expr.QueryException;
import dev.silt.query.internal.data.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The compiled arguments of a call, and the checks that functions make of them. */
record Arguments(Expr.Call call, List<Node> nodes) {
    String function() {
        return call.function();
    }

    int size() {
        return nodes.size();
    }

    Node get(int index) {
        return nodes.get(index);
    }

    Arguments count(int least, int most) {
        if (size() < least || size() > most) {
            throw error("it cannot take " + size() + (size() == 1 ? " argument" : " arguments"));
        }
        return this;
    }

    Node as(int index, Type type) {
        Node node = Casts.implicit(get(index), type);
        if (node == null) {
            throw error(call.arguments().get(index) + " is " + get(index).type() + ", where " + type + " is needed");
        }
        return node;
    }

    Object constant(int index, Type type) {
        Object value = as(index, type).value();
        if (value == null) {
            throw error(call.arguments().get(index) + " must be a constant");
        }
        return value;
    }

    /** All of them, as the one type that holds each. */
    List<Node> unified() {
        return unified(IntStream.range(0, size()).toArray());
    }

    List<Node> unified(int[] indexes) {
        Type type = Casts.common(Arrays.stream(indexes).mapToObj(this::get).toList());
        if (type == Type.OTHER) {
            throw error("bytes and nested values can only be selected, counted and tested for null");
        }
        return Arrays.stream(indexes).mapToObj(index -> as(index, type)).toList();
    }

    QueryException error(String problem) {
        return new QueryException("In " + call + ": " + problem);
    }
}
