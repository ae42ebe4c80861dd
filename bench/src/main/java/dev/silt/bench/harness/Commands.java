package dev.silt.bench.harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Starts other programs and collects what they print. */
public final class Commands {
    private Commands() {}

    public static List<String> run(String... command) {
        return output(start(List.of(command)), command[0]);
    }

    static Process start(List<String> command) {
        try {
            return new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines not yet read from a process, which must end with success. */
    public static List<String> output(Process process, String name) {
        try (BufferedReader reader = process.inputReader()) {
            List<String> lines = reader.readAllLines();
            Check.equal("exit status of " + name, 0, process.onExit().join().exitValue());
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
