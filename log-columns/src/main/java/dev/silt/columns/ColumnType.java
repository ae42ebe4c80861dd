package dev.silt.columns;

import dev.silt.columns.internal.slop.Element;
import dev.silt.columns.internal.slop.SlopType;
import dev.silt.columns.internal.slop.SlopType.Framing;
import dev.silt.columns.internal.slop.ValueCodec;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a column holds, and how a value lies in its files. Numbers are little-endian and text is UTF-8.
 *
 * @param <T> the class of the values
 */
public final class ColumnType<T> {
    public static final ColumnType<Byte> BYTE = of(Framing.NUMBER, Element.S8);
    public static final ColumnType<Short> SHORT = of(Framing.NUMBER, Element.S16);
    public static final ColumnType<Character> CHAR = of(Framing.NUMBER, Element.U16);
    public static final ColumnType<Integer> INT = of(Framing.NUMBER, Element.S32);
    public static final ColumnType<Long> LONG = of(Framing.NUMBER, Element.S64);
    public static final ColumnType<Float> FLOAT = of(Framing.NUMBER, Element.FP32);
    public static final ColumnType<Double> DOUBLE = of(Framing.NUMBER, Element.FP64);

    /** Not negative; a small value takes fewer bytes. */
    public static final ColumnType<Long> VARINT = of(Framing.NUMBER, Element.VARINT);

    public static final ColumnType<String> STRING = of(Framing.STRING, Element.S8);

    /** Text that is ended by a NUL, and so cannot hold one. */
    public static final ColumnType<String> CSTRING = of(Framing.CSTRING, Element.S8);

    /** Text that is ended by a newline, and so cannot hold one. */
    public static final ColumnType<String> TXT = of(Framing.LINE, Element.S8);

    /** Text with few distinct values. Writer and reader keep those of one page in memory. */
    public static final ColumnType<String> ENUM = of(Framing.ENUM, Element.S8);

    public static final ColumnType<byte[]> BYTES = of(Framing.ARRAY, Element.S8);
    public static final ColumnType<int[]> INTS = of(Framing.ARRAY, Element.S32);
    public static final ColumnType<long[]> LONGS = of(Framing.ARRAY, Element.S64);
    public static final ColumnType<float[]> FLOATS = of(Framing.ARRAY, Element.FP32);
    public static final ColumnType<double[]> DOUBLES = of(Framing.ARRAY, Element.FP64);

    /** Bytes in a layout of the user's own, to be given a class with {@link #as}. */
    public static final ColumnType<byte[]> CUSTOM = of(Framing.CUSTOM, Element.S8);

    final SlopType stored;
    final ValueCodec codec;
    private final boolean list;

    /** The functions given to {@link #as}, which are part of a type's identity. */
    private final List<Object> conversions;

    private ColumnType(SlopType stored, ValueCodec codec, boolean list, List<Object> conversions) {
        this.stored = stored;
        this.codec = codec;
        this.list = list;
        this.conversions = conversions;
    }

    private static <T> ColumnType<T> of(Framing framing, Element element) {
        return of(SlopType.of(framing, element));
    }

    static <T> ColumnType<T> of(SlopType stored) {
        return new ColumnType<>(stored, ValueCodec.of(stored), false, List.of());
    }

    /** The same numbers, most significant byte first. A type that has no byte order stays as it is. */
    public ColumnType<T> bigEndian() {
        if (list || !conversions.isEmpty()) {
            throw new IllegalStateException("Call bigEndian() before list() and as()");
        }
        return of(stored.bigEndian());
    }

    /** Any number of such values in each row. No item is null, and no item is a list. */
    public ColumnType<List<T>> list() {
        if (list) {
            throw new IllegalStateException("Slop has no list of lists");
        }
        return new ColumnType<>(stored, codec.list(), true, conversions);
    }

    /** A new type that is stored as this one. Neither function is given a null, and neither may return one. */
    @SuppressWarnings("unchecked") // The codec decodes nothing but a T.
    public <U> ColumnType<U> as(
            Class<U> type, Function<? super U, ? extends T> write, Function<? super T, ? extends U> read) {
        ValueCodec converted = codec.as(type, write::apply, value -> read.apply((T) value));
        return new ColumnType<>(stored, converted, list, List.of(conversions, write, read));
    }

    /** The class of the values, such as {@code Long}, {@code int[]} or {@code List}. */
    public Class<?> javaType() {
        return codec.javaType();
    }

    public boolean isList() {
        return list;
    }

    /** The built-in type under this one: that of a list's items, or the one on which {@link #as} was called. */
    public ColumnType<?> baseType() {
        return of(stored);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnType<?> that
                && stored.equals(that.stored)
                && list == that.list
                && conversions.equals(that.conversions);
    }

    @Override
    public int hashCode() {
        return Objects.hash(stored, list, conversions);
    }

    @Override
    public String toString() {
        return list ? "list of " + stored.name() : stored.name();
    }
}
