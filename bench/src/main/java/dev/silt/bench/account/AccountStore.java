package dev.silt.bench.account;

import dev.silt.stream.Versioned;

/** An event store with one gapless order for all events, and gapless versions for each key. Thread-safe. */
public interface AccountStore extends AutoCloseable {
    /** Folds a key's events into its balance. */
    Versioned<Long> load(String key) throws Exception;

    /** Appends durably if the key is still at the version that was loaded. Returns whether it was. */
    boolean append(String key, long loadedVersion, AccountEvent event) throws Exception;

    /** The offset after the last stored event. */
    long endOffset() throws Exception;

    @Override
    void close();
}
