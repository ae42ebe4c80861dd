package dev.silt.storage.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads back what a {@link ByteSink} wrote. The bytes have passed their checksum, so they are trusted. */
public final class ByteSource {
    private byte[] bytes;
    private int position;

    public ByteSource() {
        this(Bytes.EMPTY, 0);
    }

    public ByteSource(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public void reset(byte[] newBytes, int newPosition) {
        bytes = newBytes;
        position = newPosition;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    /** Steps over {@code length} bytes, and returns where they start. */
    public int skip(int length) {
        int at = position;
        position = at + length;
        return at;
    }

    public int getByte() {
        return bytes[position++] & 0xFF;
    }

    public int getInt() {
        return Bytes.getInt(bytes, skip(Integer.BYTES));
    }

    public long getLong() {
        return Bytes.getLong(bytes, skip(Long.BYTES));
    }

    public long getVarint() {
        long value = 0;
        byte group;
        do {
            group = bytes[position++];
            value = value << 7 | (group & 0x7F);
        } while (group < 0);
        return value;
    }

    public long getSignedVarint() {
        long zigzag = getVarint();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    /** A varint that is a length or a count. */
    public int getCount() {
        return (int) getVarint();
    }

    /** Reads so many counts, and continues the running sum that ends at {@code sums[last]} with them. */
    public void addCounts(int[] sums, int last, int count) {
        byte[] source = bytes;
        int at = position;
        int sum = sums[last];
        for (int i = last + 1; i <= last + count; i++) {
            byte group = source[at++];
            int value = group & 0x7F;
            while (group < 0) {
                group = source[at++];
                value = value << 7 | (group & 0x7F);
            }
            sum += value;
            sums[i] = sum;
        }
        position = at;
    }

    public String getString() {
        int length = getCount();
        return new String(bytes, skip(length), length, UTF_8);
    }
}
