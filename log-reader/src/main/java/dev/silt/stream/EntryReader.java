package dev.silt.stream;

/** A {@link Cursor} over entries as bytes. */
public interface EntryReader extends Cursor<Entry> {
    /**
     * Passes up to {@code max} next entries to a handler, and returns their number. If the handler throws, its entry
     * is the next one again.
     */
    long read(EntryHandler handler, long max);
}
