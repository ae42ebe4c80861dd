package dev.silt.cli;

import dev.silt.cli.ReadCommand.Format;
import dev.silt.stream.ReadableStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Feeds each mapper a range of offsets, and routes its lines to the folders. Each end of a mapper has a thread, and the
 * folders write straight to files, so a full pipe only ever waits for a later stage.
 */
record ShellFold(String mapper, int mappers, String folder) {
    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    /** Runs a folder for each output, and returns the number of entries. */
    long run(ReadableStream stream, List<Path> outputs) throws IOException, InterruptedException {
        long first = stream.firstOffset();
        long entries = stream.endOffset() - first;
        // The children go first, which ends every wait on a pipe.
        try (ExecutorService threads = Executors.newCachedThreadPool();
                Children children = new Children()) {
            List<Task> tasks = new ArrayList<>();
            List<Inlet> folders = new ArrayList<>();
            for (Path output : outputs) {
                Process child = children.start(folder, Redirect.to(output.toFile()));
                folders.add(new Inlet(child.getOutputStream()));
                tasks.add(() -> children.await(child, "The folder '" + folder + "'"));
            }
            AtomicInteger routing = new AtomicInteger(mappers);
            for (int i = 0; i < mappers; i++) {
                Process child = children.start(mapper, Redirect.PIPE);
                long from = first + entries * i / mappers;
                long until = first + entries * (i + 1) / mappers;
                tasks.add(() -> feed(stream, from, until, new Inlet(child.getOutputStream())));
                tasks.add(() -> children.await(child, "The mapper '" + mapper + "'"));
                tasks.add(() -> {
                    new LineRouter(folders).route(child.getInputStream());
                    if (routing.decrementAndGet() == 0) {
                        folders.forEach(Inlet::close);
                    }
                });
            }
            runUntilOneFails(tasks, threads);
        }
        return entries;
    }

    private static void feed(ReadableStream stream, long from, long until, Inlet mapper) {
        int step = 1024;
        try (Output out = new Output(mapper, false);
                Printout printout = Printout.of(stream, from, Format.TEXT, out)) {
            for (long offset = from; offset < until && mapper.isOpen(); offset += step) {
                printout.printNext(Math.min(step, until - offset));
            }
        }
        mapper.close();
    }

    private static void runUntilOneFails(List<Task> tasks, ExecutorService threads)
            throws IOException, InterruptedException {
        CompletionService<Task> ended = new ExecutorCompletionService<>(threads);
        tasks.forEach(task -> {
            var _ = ended.submit(() -> {
                task.run();
                return task;
            });
        });
        try {
            for (int i = 0; i < tasks.size(); i++) {
                ended.take().get();
            }
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case IOException cause -> throw cause;
                case null, default -> throw new IllegalStateException(e);
            }
        }
    }
}
