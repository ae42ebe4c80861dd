package dev.silt.columns.internal.encoding;

import dev.silt.columns.internal.vector.NumberVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dictionary of numbers while it is built. */
final class NumberCodes {
    /** Small enough to stay in the processor's cache during a scan. */
    static final int MAX_ENTRIES = 4096;

    private final NumberVector entries = new NumberVector();

    /** Open addressing: a code plus one, or 0 for a free slot. */
    private char[] slots = new char[64];

    /** Gives the commonest values the smallest codes, so that the rare ones can be patches. Null if too many differ. */
    static @Nullable NumberCodes byFrequency(List<Batch> batches) {
        NumberCodes seen = new NumberCodes();
        int[] uses = new int[MAX_ENTRIES];
        for (Batch batch : batches) {
            for (int i = 0; i < batch.count(); i++) {
                int code = seen.codeOf(batch.values()[i]);
                if (code < 0) {
                    return null;
                }
                uses[code]++;
            }
        }
        long[] order = new long[seen.entries.size()];
        Arrays.setAll(order, code -> (long) -uses[code] << Integer.SIZE | code);
        Arrays.sort(order);
        NumberCodes sorted = new NumberCodes();
        for (long usesAndCode : order) {
            sorted.codeOf(seen.entries.get((int) usesAndCode));
        }
        return sorted;
    }

    NumberVector entries() {
        return entries;
    }

    /** Null if the dictionary has no room for one of the values. */
    @Nullable
    Payload plan(long[] values, int count) {
        long[] codes = new long[count];
        for (int i = 0; i < count; i++) {
            codes[i] = codeOf(values[i]);
            if (codes[i] < 0) {
                return null;
            }
        }
        return new Payload(Form.CODES, SequencePlanner.plan(codes, count));
    }

    private int codeOf(long value) {
        int slot = slotOf(value);
        if (slots[slot] != 0 || entries.size() == MAX_ENTRIES) {
            return slots[slot] - 1;
        }
        entries.add(value);
        slots[slot] = (char) entries.size();
        if (entries.size() > slots.length / 4) {
            slots = new char[2 * slots.length];
            for (int code = 0; code < entries.size(); code++) {
                slots[slotOf(entries.get(code))] = (char) (code + 1);
            }
        }
        return entries.size() - 1;
    }

    private int slotOf(long value) {
        int mask = slots.length - 1;
        int slot = (int) (((value ^ value >>> 32) * 0x9E3779B97F4A7C15L) >>> 44) & mask;
        while (slots[slot] != 0 && entries.get(slots[slot] - 1) != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
