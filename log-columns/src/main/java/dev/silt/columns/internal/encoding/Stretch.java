package dev.silt.columns.internal.encoding;

import org.jspecify.annotations.Nullable;

/** The rows of one block to be: a batch, or any number of batches that are all null or all one value. */
sealed interface Stretch {
    record Mixed(Batch batch) implements Stretch {}

    record Nulls(int rows) implements Stretch {}

    record Constant(int rows, long value) implements Stretch {}

    static Stretch of(Batch batch) {
        if (!batch.isUniform()) {
            return new Mixed(batch);
        }
        return batch.count() == 0 ? new Nulls(batch.rows()) : new Constant(batch.rows(), batch.values()[0]);
    }

    /** Both as one, or null if they differ. */
    default @Nullable Stretch join(Stretch next) {
        if (this instanceof Nulls(int rows) && next instanceof Nulls(int more)) {
            return new Nulls(rows + more);
        }
        if (this instanceof Constant(int rows, long value) && next instanceof Constant(int more, long same)) {
            return value == same ? new Constant(rows + more, value) : null;
        }
        return null;
    }
}
