package dev.silt.query.internal.eval;

import dev.silt.query.internal.data.Longs;
import dev.silt.query.internal.data.Type;
import dev.silt.query.internal.data.Vec;
import dev.silt.query.internal.data.VecBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows a batch by one condition after the other, so that each reads only the rows that are left. */
public final class Filter {
    private static final int MAX_EXPONENT = 32;

    private final List<Bounds> bounds;
    private final List<Node> conditions;
    private final @Nullable Bounds[][] scaled;
    private final int[] kept = new int[Vec.ROWS + 1];
    private final long[] keys = new long[Vec.ROWS];

    public Filter(List<Bounds> bounds, List<Node> conditions) {
        this.bounds = bounds;
        this.conditions = conditions;
        scaled = new Bounds[bounds.size()][MAX_EXPONENT];
    }

    /** Returns whether any row is left. */
    public boolean apply(VecBatch batch) {
        for (int i = 0; i < bounds.size() && batch.size() > 0; i++) {
            Bounds range = bounds.get(i);
            Vec column = batch.column(range.column());
            long[] values = column.longs;
            if (column.exponent != Vec.NOT_SCALED) {
                range = scaled(i, column.exponent);
            } else if (column.type == Type.DOUBLE) {
                values = Longs.keys(column.doubles(batch.size()), batch.size(), keys);
            }
            keep(batch, column, values, range.low(), range.high());
        }
        for (int i = 0; i < conditions.size() && batch.size() > 0; i++) {
            Vec truths = conditions.get(i).eval(batch);
            keep(batch, truths, truths.longs, 1, 1);
        }
        return batch.size() > 0;
    }

    private Bounds scaled(int index, int exponent) {
        Bounds known = scaled[index][exponent];
        if (known == null) {
            known = bounds.get(index).scaled(exponent);
            scaled[index][exponent] = known;
        }
        return known;
    }

    private void keep(VecBatch batch, Vec column, long[] values, long low, long high) {
        int count = low > high ? 0 : within(values, column.nulls, batch.size(), low, high - low);
        batch.keep(kept, count);
    }

    private int within(long[] values, boolean @Nullable [] nulls, int size, long low, long span) {
        // Two loops without a jump: the first is vectorised, and the second has little left to do.
        long[] outside = keys;
        for (int i = 0; i < size; i++) {
            long distance = values[i] - low;
            outside[i] = ((~span & distance) | (~(span ^ distance) & (span - distance))) >> 63;
        }
        for (int i = Vec.nextNull(nulls, 0, size); i < size; i = Vec.nextNull(nulls, i + 1, size)) {
            outside[i] = -1;
        }
        if (outside[0] == outside[size - 1] && outside[0] == outside[size / 2]) {
            // Often all pass, or none.
            int passing = size + (int) Longs.sum(outside, size);
            if (passing == 0 || passing == size) {
                return passing;
            }
        }
        int[] rows = kept;
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count & (Vec.ROWS - 1)] = i;
            count += 1 + (int) outside[i];
        }
        return count;
    }
}
