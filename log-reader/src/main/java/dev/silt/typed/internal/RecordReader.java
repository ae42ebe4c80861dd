package dev.silt.typed.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes records by a method handle. The loop over a chunk is a handle too, so that it is compiled for each record. */
final class RecordReader implements ValueReader {
    interface Step {
        Chunk moveTo(int entry, Chunk chunk);
    }

    interface Delivery {
        void pass(Consumer<Object> consumer, Object value);
    }

    private static final MethodHandle STEP = Handles.of(Step.class, (entry, chunk) -> {
        chunk.row = entry;
        return chunk;
    });
    private static final MethodHandle DELIVER = Handles.of(Delivery.class, Consumer::accept);
    private static final MethodHandle SIZE =
            MethodHandles.dropArguments(Handles.of(ScalarReaders.IntegerReader.class, Chunk::size), 1, Consumer.class);

    private final MethodHandle create;
    private @Nullable MethodHandle loop;

    RecordReader(MethodHandle create) {
        this.create = create;
    }

    @Override
    public Object read(Chunk chunk) {
        try {
            return (Object) create.invokeExact(chunk);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @Override
    public void readAll(Chunk chunk, Consumer<Object> consumer) {
        MethodHandle known = loop != null ? loop : newLoop();
        loop = known;
        try {
            known.invokeExact(chunk, consumer);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private MethodHandle newLoop() {
        MethodHandle body = MethodHandles.permuteArguments(
                MethodHandles.collectArguments(DELIVER, 1, MethodHandles.filterReturnValue(STEP, create)),
                MethodType.methodType(void.class, int.class, Chunk.class, Consumer.class),
                2,
                0,
                1);
        return MethodHandles.countedLoop(
                MethodHandles.explicitCastArguments(SIZE, SIZE.type().changeReturnType(int.class)), null, body);
    }
}
