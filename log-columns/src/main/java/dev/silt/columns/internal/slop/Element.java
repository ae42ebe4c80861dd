package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.encoding.ValueKind;
import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.ByteSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Slop's numbers. In memory each is a {@code long}: the integer itself, or the raw bits of a float or a double. */
public enum Element {
    S8(1, Byte.MIN_VALUE, Byte.MAX_VALUE),
    S16(2, Short.MIN_VALUE, Short.MAX_VALUE),
    U16(2, Character.MIN_VALUE, Character.MAX_VALUE),
    S32(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
    S64(8, Long.MIN_VALUE, Long.MAX_VALUE),
    FP32(4, Integer.MIN_VALUE, Integer.MAX_VALUE),
    FP64(8, Long.MIN_VALUE, Long.MAX_VALUE),
    VARINT(0, 0, Long.MAX_VALUE);

    final int width;
    private final long min;
    private final long max;

    Element(int width, long min, long max) {
        this.width = width;
        this.min = min;
        this.max = max;
    }

    public boolean isFloating() {
        return this == FP32 || this == FP64;
    }

    public long fromLong(long value) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(value + " is outside the range from " + min + " to " + max);
        }
        return value;
    }

    public long fromDouble(double value) {
        if (this == FP64) {
            return Double.doubleToRawLongBits(value);
        }
        if ((float) value != value && !Double.isNaN(value)) {
            throw new IllegalArgumentException("a float would round " + value);
        }
        return Float.floatToRawIntBits((float) value);
    }

    public double toDouble(long bits) {
        return this == FP64 ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }

    ValueKind kind() {
        return this == FP32 ? ValueKind.FLOAT : this == FP64 ? ValueKind.DOUBLE : ValueKind.INTEGER;
    }

    /** The number that has this {@link ValueKind#orderKey}. */
    public Number fromSortKey(long key) {
        if (isFloating()) {
            return ValueKind.doubleOfKey(key);
        }
        return key;
    }

    void pack(long[] values, int count, ByteOrder order, ByteSink target) {
        int at = target.claim(count * width);
        ByteBuffer out = ByteBuffer.wrap(target.array()).order(order);
        switch (this) {
            case S8 -> {
                for (int i = 0; i < count; i++) {
                    out.put(at + i, (byte) values[i]);
                }
            }
            case S16, U16 -> {
                for (int i = 0; i < count; i++) {
                    out.putShort(at + i * Short.BYTES, (short) values[i]);
                }
            }
            case S32, FP32 -> {
                for (int i = 0; i < count; i++) {
                    out.putInt(at + i * Integer.BYTES, (int) values[i]);
                }
            }
            case S64, FP64 -> out.position(at).asLongBuffer().put(values, 0, count);
            case VARINT -> {
                for (int i = 0; i < count; i++) {
                    target.putVarint(values[i]);
                }
            }
        }
    }

    void unpack(byte[] source, int count, ByteOrder order, long[] values) {
        ByteBuffer in = ByteBuffer.wrap(source).order(order);
        switch (this) {
            case S8 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = source[i];
                }
            }
            case S16, U16 -> {
                long mask = this == U16 ? max : -1;
                for (int i = 0; i < count; i++) {
                    values[i] = in.getShort(i * Short.BYTES) & mask;
                }
            }
            case S32, FP32 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = in.getInt(i * Integer.BYTES);
                }
            }
            case S64, FP64 -> in.asLongBuffer().get(values, 0, count);
            case VARINT -> {
                ByteSource varints = new ByteSource(source, 0);
                for (int i = 0; i < count; i++) {
                    values[i] = varints.getVarint();
                }
            }
        }
    }
}
