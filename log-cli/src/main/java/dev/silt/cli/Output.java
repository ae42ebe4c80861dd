package dev.silt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;

/** Standard output, buffered, a line at a time. A failure to write is an {@link OutputException}. */
final class Output implements AutoCloseable {
    private final OutputStream sink;
    private final boolean isTerminal;
    private final byte[] buffer = new byte[64 << 10];
    private int used;

    Output(OutputStream sink, boolean isTerminal) {
        this.sink = sink;
        this.isTerminal = isTerminal;
    }

    boolean isTerminal() {
        return isTerminal;
    }

    /** Numbers look the same in every locale. */
    @SuppressWarnings("AnnotateFormatMethod")
    void printFormatted(String format, Object... arguments) {
        printLine(String.format(Locale.ROOT, format, arguments));
    }

    /** Prints a list under a heading, or nothing if it is empty. */
    void printEach(String heading, List<?> items) {
        if (!items.isEmpty()) {
            printLine(heading);
            items.forEach(item -> printLine("  " + item));
        }
    }

    void printLine(String line) {
        printLine(UTF_8.encode(line));
    }

    /** Prints bytes as they are, except on a terminal, which would take control characters as commands. */
    void printLine(ByteBuffer line) {
        print(isTerminal ? UTF_8.encode(TerminalText.escape(line)) : line);
        buffer[used++] = '\n';
    }

    /** Escapes nothing, and leaves room for a line feed. */
    void print(ByteBuffer bytes) {
        while (bytes.remaining() >= buffer.length - used) {
            take(bytes, buffer.length - used);
            flush();
        }
        take(bytes, bytes.remaining());
    }

    private void take(ByteBuffer bytes, int length) {
        bytes.get(buffer, used, length);
        used += length;
    }

    void flush() {
        int length = used;
        used = 0;
        try {
            sink.write(buffer, 0, length);
        } catch (IOException e) {
            throw new OutputException(e);
        }
    }

    @Override
    public void close() {
        flush();
    }
}
