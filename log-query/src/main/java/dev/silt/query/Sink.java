package dev.silt.query;

/** Receives all that a {@link Fold} has for the keys of one shard. */
@FunctionalInterface
public interface Sink<K, V> {
    /** Called in offset order, and always on the shard's own thread. */
    void accept(K key, V value) throws Exception;

    /** Called on the shard's thread, once every sink has accepted all its values. */
    default void finish() throws Exception {}

    /**
     * Called on the caller's thread if the fold fails or is interrupted, perhaps while another method runs or after
     * {@link #finish}. It must end any wait that an interrupt does not, such as a write to a process.
     */
    default void abort() throws Exception {}

    /** Makes the sinks, on the caller's thread and before anything is read. */
    @FunctionalInterface
    interface Factory<S> {
        /** Shards are numbered from 0. */
        S create(int shard) throws Exception;
    }
}
