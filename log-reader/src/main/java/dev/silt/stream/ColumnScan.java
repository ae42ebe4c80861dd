package dev.silt.stream;

/**
 * Some fields of consecutive entries, a batch at a time, over rows and sealed columns alike. For one thread. What it
 * hands out is valid until {@link #next}. It holds no file open.
 */
public interface ColumnScan {
    /** Moves to the next batch, or returns false at the end. */
    boolean next();

    /** The offset of the batch's first entry. */
    long offset();

    /** The number of entries in the batch. */
    int size();

    /** The entries' timestamps, in microseconds since 1970. The array may be longer than the batch. */
    long[] timestamps();

    /** One of the fields that were asked for, by its place among them. */
    ColumnValues column(int index);

    ColumnValues column(String field);
}
