package dev.silt.columns.internal.encoding;

import dev.silt.columns.internal.vector.BytesVector;
import dev.silt.storage.internal.Bytes;
import java.util.Arrays;

/** A dictionary of byte strings while it is built. It grows only in step with the use that is made of it. */
final class TextCodes {
    private static final int FREE_ENTRIES = 8192;
    private static final int MAX_ENTRIES = Character.MAX_VALUE;
    private static final int FREE_BYTES = 128 << 10;
    private static final int MAX_BYTES = 2 << 20;

    /** Past the free allowance, an entry must be used this often on average. */
    private static final int MIN_USES = 2;

    /** Values that were made to collide end the search, as if the dictionary were full. */
    private static final int MAX_PROBES = 128;

    private final BytesVector entries = new BytesVector();

    /** Open addressing: a code plus one, or 0 for a free slot. */
    private char[] slots = new char[16];

    private long uses;
    private long usedBytes;
    private int entryBytes;

    BytesVector entries() {
        return entries;
    }

    /** Whether values repeat enough for codes to be worth it. With more to come, a few repeats foretell many. */
    boolean pays(boolean moreToCome) {
        return entries.size() > 0 && entries.size() <= (moreToCome ? uses * 9 / 10 : uses * 2 / 3);
    }

    /** The value's code, or -1 if it has none and there is no room for it. */
    int codeOf(byte[] source, int from, int to) {
        int length = to - from;
        int slot = length > MAX_BYTES ? -1 : slotOf(source, from, to);
        if (slot < 0 || (slots[slot] == 0 && !hasRoom(length))) {
            return -1;
        }
        uses++;
        usedBytes += length;
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        entries.add(source, from, length);
        entryBytes += length;
        slots[slot] = (char) entries.size();
        if (entries.size() > slots.length / 2) {
            grow();
        }
        return entries.size() - 1;
    }

    private boolean hasRoom(int length) {
        return entries.size() < Math.min(FREE_ENTRIES + uses / MIN_USES, MAX_ENTRIES)
                && entryBytes + length <= Math.min(FREE_BYTES + usedBytes / MIN_USES, MAX_BYTES);
    }

    private void grow() {
        slots = new char[2 * slots.length];
        for (int code = 0; code < entries.size(); code++) {
            int slot = hash(entries.array(), entries.start(code), entries.end(code)) & (slots.length - 1);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = (char) (code + 1);
        }
    }

    private int slotOf(byte[] source, int from, int to) {
        int hash = hash(source, from, to);
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int slot = (hash + probe) & (slots.length - 1);
            int code = slots[slot] - 1;
            if (code < 0 || matches(code, source, from, to)) {
                return slot;
            }
        }
        return -1;
    }

    private boolean matches(int code, byte[] source, int from, int to) {
        int start = entries.start(code);
        int end = entries.end(code);
        if (end - start != to - from) {
            return false;
        }
        return to - from <= Long.BYTES
                ? word(entries.array(), start, end) == word(source, from, to)
                : Arrays.equals(entries.array(), start, end, source, from, to);
    }

    private static int hash(byte[] source, int from, int to) {
        long hash = mix((long) to - from);
        for (; to - from > Long.BYTES; from += Long.BYTES) {
            hash = mix(hash ^ Bytes.getLong(source, from));
        }
        return (int) (mix(mix(hash ^ word(source, from, to))) >>> 32);
    }

    /** Up to eight bytes as one number. */
    private static long word(byte[] source, int from, int to) {
        if (from <= source.length - Long.BYTES) {
            return Bytes.getLong(source, from) & BitPacking.mask(Byte.SIZE * (to - from));
        }
        long word = 0;
        for (int at = to - 1; at >= from; at--) {
            word = word << Byte.SIZE | (source[at] & 0xFF);
        }
        return word;
    }

    private static long mix(long bits) {
        long product = bits * 0x9E3779B97F4A7C15L;
        return product ^ product >>> 32;
    }
}
