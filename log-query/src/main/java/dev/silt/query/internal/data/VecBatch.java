package dev.silt.query.internal.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Up to 1,024 rows, whose columns are fetched only when asked for, and which filters narrow down. For one thread. */
public abstract class VecBatch {
    private final @Nullable Vec[] columns;
    private final int[] narrowed = new int[Vec.ROWS];
    private int[] rows = Vec.ALL_ROWS;
    private int size;

    /** Within a branch of a CASE, the rows that take it. An error in any other row must not be raised. */
    public boolean @Nullable [] guard;

    /** Set by whatever works a row at a time, which is what makes a computed column worth keeping. */
    public boolean wasCostly;

    protected VecBatch(int columnCount) {
        columns = new Vec[columnCount];
    }

    /** A batch of one row and no columns, in which constants are worked out. */
    public static VecBatch ofOneRow() {
        VecBatch batch = new VecBatch(0) {
            @Override
            protected Vec fetch(int column) {
                throw new IndexOutOfBoundsException(column);
            }
        };
        batch.start(1);
        return batch;
    }

    protected final void start(int newSize) {
        size = newSize;
        rows = Vec.ALL_ROWS;
        guard = null;
        Arrays.fill(columns, null);
    }

    /** A column's values in the {@link #rows} that are left. */
    protected abstract Vec fetch(int column);

    public final int size() {
        return size;
    }

    /** Where each row that is left was at the start. */
    public final int[] rows() {
        return rows;
    }

    public final boolean isNarrowed() {
        return rows != Vec.ALL_ROWS;
    }

    public final boolean counts(int row) {
        return guard == null || guard[row];
    }

    public final Vec column(int column) {
        Vec known = columns[column];
        if (known == null) {
            known = fetch(column);
            columns[column] = known;
        }
        return known;
    }

    /** Keeps some of the rows, given in order. */
    public final void keep(int[] kept, int count) {
        if (count == size) {
            return;
        } else if (isNarrowed()) {
            for (int i = 0; i < count; i++) {
                narrowed[i] = narrowed[kept[i]];
            }
        } else {
            System.arraycopy(kept, 0, narrowed, 0, count);
        }
        rows = narrowed;
        size = count;
        Arrays.fill(columns, null);
    }
}
