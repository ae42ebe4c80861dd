package dev.silt.stream;

import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import org.jspecify.annotations.Nullable;

/**
 * One field's values in a batch of a {@link ColumnScan}. It is null in entries of an event type that lacks it. Arrays
 * may be longer than the batch, and hold 0 for a null. Asking for a form that the type does not have is an {@link
 * IllegalStateException}.
 */
public interface ColumnValues {
    FieldType type();

    boolean isNull(int entry);

    /** Integers and chars; booleans as 0 and 1; dates in days, and times in microseconds, since 1970. */
    long[] longs();

    /** Floats and doubles. */
    double[] doubles();

    /** A string, or the name of an enum constant. */
    @Nullable
    String text(int entry);

    /** A value of any type, as in a {@link Row}. */
    @Nullable
    Object get(int entry);
}
