package dev.silt.index.internal.keys;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.Bytes;
import dev.silt.storage.internal.FileHeader;

/**
 * The bytes of a run. Keys are spread over buckets in the order of their hashes.
 *
 * <pre>
 * a {@link FileHeader} with a body of u64s: the end offset, buckets, keys, postings, the file's length
 * at 128, a slot for each bucket:  position u64, length u32, filter 2 x u64, check u32
 * a bucket, for each key:          sized key, varint last version, varint count,
 *                                  and up to 64 postings, or else a varint position of pages
 * a page:                          64 postings, or the rest
 * </pre>
 *
 * A posting is its offset's distance from the run's first, plus one, in {@link #width} bytes; 0 if it is unknown. Slots,
 * buckets and pages end in a CRC32C of their bytes, XOR the place mask of the salt and their position.
 */
record RunLayout(RunName name, long salt, long buckets) {
    static final String MAGIC = "SILT.KEY";
    static final int SLOTS_AT = 128;
    static final int SLOT_BYTES = 32;
    static final int LENGTH_AT = 8;
    static final int FILTER_AT = 12;
    static final int CHECK_BYTES = 4;
    static final int PAGE_POSTINGS = 64;

    long bucketOf(IndexKey key) {
        return Math.unsignedMultiplyHigh(key.hash, buckets);
    }

    long slotPosition(long bucket) {
        return SLOTS_AT + bucket * SLOT_BYTES;
    }

    /** The bits that a key sets in one of its slot's two filter words. */
    static long filterBits(IndexKey key, int word) {
        long bits = key.hash >>> (12 * word);
        return 1L << bits | 1L << (bits >>> 6);
    }

    int width() {
        return Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(name.to() - name.from()), Byte.SIZE);
    }

    int check(byte[] bytes, int from, int length, long position) {
        return Bytes.crc(bytes, from, length) ^ Bytes.placeMask(salt, position);
    }

    void putPosting(long offset, ByteSink out) {
        out.putLong(offset == Postings.UNKNOWN ? 0 : offset - name.from() + 1);
        out.truncate(out.size() - Long.BYTES + width());
    }

    /** The array has room for a whole long there. */
    long posting(byte[] bytes, int start, int index) {
        int width = width();
        long distance = Bytes.getLong(bytes, start + index * width) & -1L >>> (Long.SIZE - Byte.SIZE * width);
        return distance == 0 ? Postings.UNKNOWN : name.from() + distance - 1;
    }
}
