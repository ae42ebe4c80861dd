package dev.silt.query.internal;

import dev.silt.schema.Row;
import dev.silt.stream.Entry;
import dev.silt.stream.Envelope;
import dev.silt.stream.Event;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that an object holds, for one thread. What is shared counts each time. */
final class Scale {
    private static final int OBJECT_BYTES = 24;
    private static final int SLOT_BYTES = 8;
    private static final int MAX_DEPTH = 16;

    private enum Kind {
        SMALL,
        RECORD,
        OTHER
    }

    /** For a record, the bytes of its own fields and the getters of those that may hold much. */
    private record Shape(Kind kind, int bytes, List<MethodHandle> getters) {}

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return shapeOf(type);
        }
    };

    private @Nullable Object origin;
    private long originBytes;

    /** Names the entry whose size stands in for that of an object that cannot be looked into. */
    void setOrigin(Object entry) {
        origin = entry;
        originBytes = 0;
    }

    long weigh(@Nullable Object value) {
        return weigh(value, 0);
    }

    private long weigh(@Nullable Object value, int depth) {
        return switch (value) {
            case null -> 0;
            case String text -> weighText(text);
            case Long _, Integer _, Double _ -> OBJECT_BYTES;
            case byte[] bytes -> (long) OBJECT_BYTES + bytes.length;
            case Entry entry -> weighEnvelope(entry) + OBJECT_BYTES + entry.data().length;
            default -> depth > MAX_DEPTH ? unknown() : weighParts(value, depth + 1);
        };
    }

    private long weighParts(Object value, int depth) {
        if (value instanceof Event<?> event) {
            return weighEnvelope(event) + weigh(event.value(), depth);
        }
        Shape shape = SHAPES.get(value.getClass());
        return switch (shape.kind()) {
            case SMALL -> OBJECT_BYTES;
            case RECORD -> weighRecord(value, shape, depth);
            case OTHER -> OBJECT_BYTES + weighContent(value, depth);
        };
    }

    private static long weighEnvelope(Envelope envelope) {
        return 3L * OBJECT_BYTES
                + envelope.metadata().length
                + weighText(envelope.key().orElse(""));
    }

    private static long weighText(String text) {
        return 2L * (OBJECT_BYTES + text.length());
    }

    private long weighRecord(Object value, Shape shape, int depth) {
        long bytes = shape.bytes();
        for (MethodHandle getter : shape.getters()) {
            Object part;
            try {
                part = (Object) getter.invokeExact(value);
            } catch (Throwable e) {
                throw new IllegalStateException("A field of " + value.getClass() + " cannot be read", e);
            }
            bytes += weigh(part, depth);
        }
        return bytes;
    }

    private long weighContent(Object value, int depth) {
        return switch (value) {
            case Row row -> weighRow(row, depth);
            case CharSequence text -> 2L * text.length();
            case ByteBuffer buffer -> buffer.capacity();
            case BigInteger number -> number.bitLength() / Byte.SIZE;
            case BigDecimal number -> weigh(number.unscaledValue(), depth);
            case Optional<?> optional -> weigh(optional.orElse(null), depth);
            case Collection<?> items -> weighAll(items, depth);
            case Map<?, ?> map -> weighAll(map.entrySet(), depth);
            case Map.Entry<?, ?> pair -> weigh(pair.getKey(), depth) + weigh(pair.getValue(), depth);
            case Object[] items -> weighAll(Arrays.asList(items), depth);
            default -> value.getClass().isArray() ? (long) SLOT_BYTES * Array.getLength(value) : unknown();
        };
    }

    private long weighRow(Row row, int depth) {
        long bytes = 0;
        for (int i = 0; i < row.names().size(); i++) {
            bytes += SLOT_BYTES + weigh(row.get(i), depth);
        }
        return bytes;
    }

    private long weighAll(Collection<?> items, int depth) {
        long bytes = 0;
        for (Object item : items) {
            bytes += SLOT_BYTES + weigh(item, depth);
        }
        return bytes;
    }

    private long unknown() {
        if (originBytes == 0) {
            // Set first, since the entry may hold such an object itself.
            originBytes = OBJECT_BYTES;
            originBytes += weigh(origin);
        }
        return originBytes;
    }

    private static Shape shapeOf(Class<?> type) {
        if (!type.isRecord()) {
            return new Shape(isSmall(type) ? Kind.SMALL : Kind.OTHER, 0, List.of());
        }
        int bytes = OBJECT_BYTES;
        List<MethodHandle> getters = new ArrayList<>();
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
            for (RecordComponent field : type.getRecordComponents()) {
                bytes += SLOT_BYTES;
                if (!field.getType().isPrimitive()) {
                    getters.add(lookup.findGetter(type, field.getName(), field.getType())
                            .asType(MethodType.genericMethodType(1)));
                }
            }
        } catch (ReflectiveOperationException notOpenToSilt) {
            return new Shape(Kind.OTHER, 0, List.of());
        }
        return new Shape(Kind.RECORD, bytes, List.copyOf(getters));
    }

    private static boolean isSmall(Class<?> type) {
        return MethodType.methodType(type).hasWrappers()
                || type == UUID.class
                || Enum.class.isAssignableFrom(type)
                || Temporal.class.isAssignableFrom(type);
    }
}
