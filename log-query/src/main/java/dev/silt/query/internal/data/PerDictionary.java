package dev.silt.query.internal.data;

import dev.silt.columns.internal.vector.Dictionary;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that is worked out from a dictionary, and kept until another one comes. */
public final class PerDictionary<T> {
    private final Function<Dictionary, T> maker;
    private @Nullable Dictionary last;
    private @Nullable T made;

    public PerDictionary(Function<Dictionary, T> maker) {
        this.maker = maker;
    }

    public T of(Dictionary dictionary) {
        if (made == null || dictionary != last) {
            made = maker.apply(dictionary);
            last = dictionary;
        }
        return made;
    }

    public void forget() {
        made = null;
        last = null;
    }
}
