package dev.silt.formats.internal.parquet;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the items of one list after another. */
final class Items {
    /** No list of a stream is longer. A few bytes of a file can claim any length. */
    private static final int MAX_ITEMS = 8 << 20;

    private List<@Nullable Object> items = new ArrayList<>();

    void add(@Nullable Object item) {
        if (items.size() == MAX_ITEMS) {
            throw new IllegalArgumentException("A list or map has more than " + MAX_ITEMS + " items");
        }
        items.add(item);
    }

    List<@Nullable Object> take() {
        List<@Nullable Object> taken = items;
        items = new ArrayList<>();
        return taken;
    }
}
