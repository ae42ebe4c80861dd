package dev.silt.index.internal.keys;

/** The offsets of consecutive versions of one key. There may be none, with only the last version known. */
public interface Postings {
    /** The offset of a version that was trimmed, or lost to damage. */
    long UNKNOWN = -1;

    long firstVersion();

    long lastVersion();

    long offsetOf(long version);

    /** The first version at or after an offset, or the one after the last. */
    default long firstVersionFrom(long offset) {
        long low = firstVersion();
        long high = lastVersion() + 1;
        if (low < high && offsetOf(low) >= offset) {
            return low;
        }
        while (low < high) {
            long middle = (low + high) >>> 1;
            long known = middle;
            // A version in a gap counts as where the gap ends.
            while (known < lastVersion() && offsetOf(known) == UNKNOWN) {
                known++;
            }
            if (offsetOf(known) < offset) {
                low = known + 1;
            } else {
                high = middle;
            }
        }
        return Math.min(low, lastVersion() + 1);
    }
}
