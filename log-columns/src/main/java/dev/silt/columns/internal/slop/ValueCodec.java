package dev.silt.columns.internal.slop;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * Converts between a user's objects and stored values. Both directions throw an {@link IllegalArgumentException} that
 * says what is wrong with a value.
 *
 * @param encoder gives a {@code Long}, a {@code byte[]} or a list of either, and changes nothing
 */
public record ValueCodec(Class<?> javaType, Function<Object, Object> encoder, Decoder decoder) {
    private static final int MAX_VALUE_BYTES = 1 << 30;

    /** Makes the object for a row of a block, or for an item of a list column. */
    public interface Decoder {
        Object decode(Block block, int index);
    }

    public static ValueCodec of(SlopType type) {
        return switch (type.framing()) {
            case NUMBER -> number(type.element());
            case ARRAY, CUSTOM -> array(type);
            case STRING, ENUM -> text(StrictText::encode);
            case CSTRING -> text(text -> encodeWithout(type.terminator(), "a NUL", text));
            case LINE -> text(text -> encodeWithout(type.terminator(), "a newline", text));
        };
    }

    public ValueCodec list() {
        return typed(
                List.class,
                items -> encodeAll(items),
                (block, row) -> IntStream.range(block.firstItem(row), block.firstItem(row + 1))
                        .mapToObj(item -> decoder.decode(block, item))
                        .toList());
    }

    private List<Object> encodeAll(List<?> items) {
        List<Object> stored = new ArrayList<>(items.size());
        for (Object item : items) {
            if (item == null) {
                throw new IllegalArgumentException("item " + stored.size() + " of the list is null");
            }
            stored.add(encoder.apply(item));
        }
        return stored;
    }

    public <U> ValueCodec as(Class<U> type, Function<U, Object> to, Function<Object, Object> from) {
        return typed(
                type, value -> encoder.apply(to.apply(value)), (block, at) -> from.apply(decoder.decode(block, at)));
    }

    private static ValueCodec number(Element element) {
        return switch (element) {
            case S8 -> integer(Byte.class, element, value -> (byte) value);
            case S16 -> integer(Short.class, element, value -> (short) value);
            case U16 -> integer(Character.class, element, value -> (char) value);
            case S32 -> integer(Integer.class, element, value -> (int) value);
            case S64, VARINT -> integer(Long.class, element, value -> value);
            case FP32 -> floating(Float.class, element, bits -> Float.intBitsToFloat((int) bits));
            case FP64 -> floating(Double.class, element, Double::longBitsToDouble);
        };
    }

    private static <T> ValueCodec integer(Class<T> type, Element element, LongFunction<T> box) {
        Function<Object, Object> encoder = value -> switch (value) {
            case Long _, Integer _, Short _, Byte _ -> element.fromLong(((Number) value).longValue());
            case Character character when element == Element.U16 -> (long) character.charValue();
            default -> throw wrongClass(type, value);
        };
        return new ValueCodec(type, encoder, (block, at) -> box.apply(block.numbers.get(at)));
    }

    private static <T> ValueCodec floating(Class<T> type, Element element, LongFunction<T> box) {
        Function<Object, Object> encoder = value -> switch (value) {
            case Float single when element == Element.FP32 -> (long) Float.floatToRawIntBits(single);
            case Double _, Float _, Integer _ -> element.fromDouble(((Number) value).doubleValue());
            default -> throw wrongClass(type, value);
        };
        return new ValueCodec(type, encoder, (block, at) -> box.apply(block.numbers.get(at)));
    }

    private static ValueCodec array(SlopType type) {
        return switch (type.element()) {
            case S32 ->
                array(
                        type,
                        int[].class,
                        int[]::new,
                        (out, v) -> out.asIntBuffer().put(v),
                        (in, v) -> in.asIntBuffer().get(v));
            case S64 ->
                array(
                        type,
                        long[].class,
                        long[]::new,
                        (out, v) -> out.asLongBuffer().put(v),
                        (in, v) -> in.asLongBuffer().get(v));
            case FP32 ->
                array(
                        type,
                        float[].class,
                        float[]::new,
                        (out, v) -> out.asFloatBuffer().put(v),
                        (in, v) -> in.asFloatBuffer().get(v));
            case FP64 ->
                array(
                        type,
                        double[].class,
                        double[]::new,
                        (out, v) -> out.asDoubleBuffer().put(v),
                        (in, v) -> in.asDoubleBuffer().get(v));
            default -> typed(byte[].class, ValueCodec::requireSize, (block, at) -> block.bytes.copy(at));
        };
    }

    private static <A> ValueCodec array(
            SlopType type,
            Class<A> arrays,
            IntFunction<A> create,
            BiConsumer<ByteBuffer, A> put,
            BiConsumer<ByteBuffer, A> get) {
        int width = type.element().width;
        Function<A, Object> encoder = array -> {
            byte[] bytes = new byte[requireSize((long) Array.getLength(array) * width)];
            put.accept(ByteBuffer.wrap(bytes).order(type.order()), array);
            return bytes;
        };
        return typed(arrays, encoder, (block, at) -> {
            int start = block.bytes.start(at);
            int length = block.bytes.end(at) - start;
            A array = create.apply(length / width);
            get.accept(ByteBuffer.wrap(block.bytes.array(), start, length).order(type.order()), array);
            return array;
        });
    }

    private static ValueCodec text(Function<String, byte[]> encoder) {
        return typed(
                String.class,
                text -> requireSize(encoder.apply(text)),
                (block, at) -> StrictText.decode(block.bytes, at));
    }

    private static byte[] encodeWithout(byte terminator, String name, String text) {
        int at = text.indexOf(terminator);
        if (at >= 0) {
            throw new IllegalArgumentException("the text has " + name + " at index " + at + ", which would end it");
        }
        return StrictText.encode(text);
    }

    private static byte[] requireSize(byte[] value) {
        requireSize(value.length);
        return value;
    }

    private static int requireSize(long bytes) {
        if (bytes > MAX_VALUE_BYTES) {
            throw new IllegalArgumentException(bytes + " bytes are over the limit of " + MAX_VALUE_BYTES);
        }
        return (int) bytes;
    }

    private static <T> ValueCodec typed(Class<T> type, Function<T, Object> encoder, Decoder decoder) {
        Function<Object, Object> checked = value -> {
            if (!type.isInstance(value)) {
                throw wrongClass(type, value);
            }
            return encoder.apply(type.cast(value));
        };
        return new ValueCodec(type, checked, decoder);
    }

    private static IllegalArgumentException wrongClass(Class<?> expected, Object value) {
        return new IllegalArgumentException("expected " + expected.getSimpleName() + ", found "
                + value.getClass().getSimpleName());
    }
}
