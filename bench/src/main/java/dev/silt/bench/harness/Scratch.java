package dev.silt.bench.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A fresh data directory, deleted on close. It lies under the build directory: the system's temp may be memory. */
public record Scratch(Path path) implements AutoCloseable {
    private static final Path ROOT = Path.of("bench", "target", "data");

    public static Scratch create() {
        return createIn(ROOT);
    }

    /** A directory that several workloads share. It is deleted when this JVM ends. */
    public static Scratch createForWholeRun() {
        Scratch scratch = createIn(ROOT.resolveSibling("shared-data"));
        Runtime.getRuntime().addShutdownHook(new Thread(scratch::close));
        return scratch;
    }

    private static Scratch createIn(Path root) {
        try {
            return new Scratch(Files.createTempDirectory(Files.createDirectories(root), "run"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes what a failed fork left behind. */
    public static void deleteLeftovers() {
        new Scratch(ROOT).close();
    }

    public List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(path)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }

    /** The sum of the files' lengths. */
    public long fileBytes() throws IOException {
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    /** The blocks in use, as {@code du} counts them, so that neither sparse nor tiny files mislead. */
    public long diskBytes() {
        String line = Commands.run("du", "-sk", path.toString()).getFirst();
        return 1024 * Long.parseLong(line.substring(0, line.indexOf('\t')));
    }

    /** Writes these files back, so that the kernel does not do it during a measurement. */
    public void sync() {
        Commands.run("find", path.toString(), "-type", "f", "-exec", "sync", "{}", "+");
    }

    /** Drops these files, and no others, from the page cache. They must not be mapped. Needs GNU {@code dd}. */
    public void evict() {
        sync();
        Commands.run(
                "find",
                path.toString(),
                "-type",
                "f",
                "-exec",
                "dd",
                "if={}",
                "iflag=nocache",
                "count=0",
                "status=none",
                ";");
    }

    @Override
    public void close() {
        Commands.run("rm", "-rf", path.toString());
    }
}
