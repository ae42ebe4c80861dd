package dev.silt.bench.account;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Gives a peer one writing thread, which commits all waiting appends with one sync. A gapless order needs a single
 * writer, and under a plain lock each append would wait for a sync of its own.
 */
final class GroupCommit implements AutoCloseable {
    /** An event, and the version that it is to have. */
    record Append(String key, long version, AccountEvent event) {}

    interface Writer {
        /** Durably stores the appends whose versions are free, and says for each whether it was. */
        boolean[] commit(List<Append> group) throws Exception;
    }

    private record Waiting(Append append, CompletableFuture<Boolean> stored) {}

    private final BlockingQueue<Waiting> queue = new LinkedBlockingQueue<>();
    private final Thread thread;

    GroupCommit(Writer writer) {
        thread = Thread.ofPlatform().daemon().start(() -> serve(writer));
    }

    boolean append(String key, long loadedVersion, AccountEvent event) {
        Waiting waiting = new Waiting(new Append(key, loadedVersion + 1, event), new CompletableFuture<>());
        queue.add(waiting);
        return waiting.stored().join();
    }

    private void serve(Writer writer) {
        try {
            while (true) {
                List<Waiting> group = new ArrayList<>(List.of(queue.take()));
                queue.drainTo(group);
                commit(group, writer);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private static void commit(List<Waiting> group, Writer writer) {
        try {
            boolean[] stored = writer.commit(group.stream().map(Waiting::append).toList());
            for (int i = 0; i < stored.length; i++) {
                group.get(i).stored().complete(stored[i]);
            }
        } catch (Exception e) {
            group.forEach(waiting -> waiting.stored().completeExceptionally(e));
        }
    }

    /** For when all appends have returned. */
    @Override
    public void close() {
        thread.interrupt();
    }
}
