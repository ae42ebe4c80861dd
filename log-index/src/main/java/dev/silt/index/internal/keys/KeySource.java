package dev.silt.index.internal.keys;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keys in their order, each with its postings. */
public interface KeySource {
    /** Moves to the next key and returns it, or null at the end. */
    @Nullable
    IndexKey next();

    Postings postings();

    /** The keys of several sources, the oldest source first, each key once. */
    static KeySource merged(List<KeySource> sources) {
        return new MergedKeys(sources);
    }
}
