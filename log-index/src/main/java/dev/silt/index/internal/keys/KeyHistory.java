package dev.silt.index.internal.keys;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key's postings from several runs and tables. Where they overlap, the newer counts. */
public final class KeyHistory implements Postings {
    private final List<Postings> newestFirst = new ArrayList<>(4);

    public void addOlder(@Nullable Postings postings) {
        if (postings != null) {
            newestFirst.add(postings);
        }
    }

    public boolean isEmpty() {
        return newestFirst.isEmpty();
    }

    boolean isEnough(boolean lastOnly) {
        return lastOnly && !isEmpty();
    }

    @Override
    public long firstVersion() {
        long first = lastVersion() + 1;
        for (Postings part : newestFirst) {
            first = Math.min(first, part.firstVersion());
        }
        return first;
    }

    /** 0 for a key that has no entry. */
    @Override
    public long lastVersion() {
        return isEmpty() ? 0 : newestFirst.getFirst().lastVersion();
    }

    @Override
    public long offsetOf(long version) {
        for (int i = 0; i < newestFirst.size(); i++) {
            Postings part = newestFirst.get(i);
            if (version >= part.firstVersion()) {
                return version <= part.lastVersion() ? part.offsetOf(version) : UNKNOWN;
            }
        }
        return UNKNOWN;
    }
}
