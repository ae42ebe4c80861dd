package dev.silt.cli;

import dev.silt.ops.Progress;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.function.Function;

/** The three standard streams. Results go to {@code out}, and all else to {@code err}. */
record Console(InputStream in, Output out, PrintStream err, boolean errIsTerminal) {
    @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
    static Console system() {
        // Java sees a terminal only if input is one too, so the launcher tells about each output alone.
        java.io.Console terminal = System.console();
        boolean isTerminal = Boolean.getBoolean("silt.terminal") || (terminal != null && terminal.isTerminal());
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new Output(new FileOutputStream(FileDescriptor.out), isTerminal),
                System.err,
                Boolean.getBoolean("silt.progress"));
    }

    void tell(String message) {
        err.println(TerminalText.escape(message));
    }

    void note(String note) {
        tell("Note: " + note);
    }

    <T> T withProgress(String task, Function<Progress, T> work) {
        return withProgress(task, TerminalProgress.Unit.BYTES, work);
    }

    /** Runs long work, under a progress bar if someone is watching. */
    <T> T withProgress(String task, TerminalProgress.Unit unit, Function<Progress, T> work) {
        if (!errIsTerminal) {
            return work.apply(Progress.NONE);
        }
        try (TerminalProgress bar = new TerminalProgress(task, unit, err)) {
            return work.apply(bar);
        }
    }
}
