package dev.silt.index.internal.keys;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** See {@link KeySource#merged}. */
final class MergedKeys implements KeySource {
    private final List<KeySource> sources;
    private final @Nullable IndexKey[] heads;
    private KeyHistory history = new KeyHistory();

    MergedKeys(List<KeySource> sources) {
        this.sources = sources;
        heads = sources.stream().map(KeySource::next).toArray(IndexKey[]::new);
    }

    @Override
    public @Nullable IndexKey next() {
        IndexKey least = null;
        for (IndexKey head : heads) {
            if (head != null && (least == null || head.compareTo(least) < 0)) {
                least = head;
            }
        }
        history = new KeyHistory();
        for (int i = heads.length - 1; i >= 0 && least != null; i--) {
            if (least.equals(heads[i])) {
                history.addOlder(sources.get(i).postings());
                heads[i] = sources.get(i).next();
            }
        }
        return least;
    }

    @Override
    public Postings postings() {
        return history;
    }
}
