package dev.silt.query.internal.eval;

import dev.silt.query.internal.data.Type;

/** The columns of the batches that expressions are compiled for. */
public interface Scope {
    int indexOf(String column);

    Type typeOf(int column);
}
