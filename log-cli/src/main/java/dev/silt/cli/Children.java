package dev.silt.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Shell commands that do not outlive this object. Where the system has {@code setsid}, each leads a process group, which
 * also holds those of its descendants whose parents have died. Thread-safe.
 */
final class Children implements AutoCloseable {
    private static final String SHELL = "/bin/sh";
    private static final List<String> OWN_GROUP = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(file -> Files.isExecutable(Path.of(file)))
            .limit(1)
            .toList();

    private final Set<Process> running = new LinkedHashSet<>();
    private boolean isStopped;
    private final Cleanup cleanup = new Cleanup(this::killAll);

    synchronized Process start(String command, Redirect output) throws IOException {
        if (isStopped) {
            throw new CommandException("Interrupted");
        }
        List<String> words = new ArrayList<>(OWN_GROUP);
        words.addAll(List.of(SHELL, "-c", "--", command));
        Process child = new ProcessBuilder(words)
                .redirectOutput(output)
                .redirectError(Redirect.INHERIT)
                .start();
        running.add(child);
        return child;
    }

    /** Waits for a child, kills what it left in the background, and fails if it did. */
    void await(Process child, String name) throws InterruptedException {
        int status = child.waitFor();
        if (!kill(child)) {
            throw new CommandException("Interrupted");
        }
        if (status != 0) {
            throw new CommandException(name + " failed with status " + status + ". No output was written.");
        }
    }

    private synchronized void killAll() {
        isStopped = true;
        List.copyOf(running).forEach(this::kill);
    }

    /** Does it only once for a child, since its id may go to another process afterwards. Returns whether it did. */
    private synchronized boolean kill(Process child) {
        if (!running.remove(child)) {
            return false;
        }
        List<ProcessHandle> descendants = child.isAlive() ? child.descendants().toList() : List.of();
        // Process.destroyForcibly would also close the pipes, and so wait for a thread that is writing to one.
        child.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        if (!OWN_GROUP.isEmpty()) {
            killGroup(child.pid());
        }
        child.onExit().join();
        return true;
    }

    private static void killGroup(long leader) {
        try {
            new ProcessBuilder(SHELL, "-c", "kill -s KILL -- -" + leader)
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        cleanup.close();
    }
}
