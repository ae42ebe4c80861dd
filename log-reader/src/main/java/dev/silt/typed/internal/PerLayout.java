package dev.silt.typed.internal;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that is worked out for each layout when it is first met. Thread-safe. */
final class PerLayout<T> {
    private final SchemaHistory schemas;
    private final Function<Layout, T> maker;
    private volatile @Nullable Object[] made = {};

    PerLayout(SchemaHistory schemas, Function<Layout, T> maker) {
        this.schemas = schemas;
        this.maker = maker;
    }

    @SuppressWarnings("unchecked")
    T get(int layout) {
        @Nullable Object[] known = made;
        Object found = layout < known.length ? known[layout] : null;
        return found != null ? (T) found : make(layout);
    }

    private synchronized T make(int layout) {
        T value = maker.apply(schemas.layout(layout));
        @Nullable Object[] more = Arrays.copyOf(made, Math.max(made.length, layout + 1));
        more[layout] = value;
        made = more;
        return value;
    }
}
