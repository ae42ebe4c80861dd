package dev.silt.cli;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/** Sends each line of one mapper to the folder of its first word, in large writes of whole lines. */
final class LineRouter {
    private static final int MAX_LINE_BYTES = 64 << 20;
    private static final int PIPE_BYTES = 64 << 10;
    private static final int PENDING_BYTES = 1 << 20;

    private final List<Inlet> folders;
    private final byte[][] pending;
    private final int[] used;

    LineRouter(List<Inlet> folders) {
        this.folders = folders;
        pending = new byte[folders.size()][Math.min(PIPE_BYTES, PENDING_BYTES / folders.size())];
        used = new int[folders.size()];
    }

    /** A last line without a line feed gets one. */
    void route(InputStream mapper) throws IOException {
        byte[] bytes = new byte[PIPE_BYTES];
        int held = 0;
        try (mapper) {
            for (int count; (count = mapper.read(bytes, held, bytes.length - held)) >= 0; ) {
                int whole = endOfLastLine(bytes, held, held + count);
                sendLines(bytes, whole);
                held += count - whole;
                if (whole > 0) {
                    System.arraycopy(bytes, whole, bytes, 0, held);
                } else if (held == bytes.length) {
                    bytes = grown(bytes);
                }
            }
        }
        if (held > 0) {
            bytes[held] = '\n';
            sendLines(bytes, held + 1);
        }
        for (int folder = 0; folder < used.length; folder++) {
            flush(folder);
        }
    }

    private static int endOfLastLine(byte[] bytes, int from, int until) {
        for (int end = until; end > from; end--) {
            if (bytes[end - 1] == '\n') {
                return end;
            }
        }
        return 0;
    }

    private static byte[] grown(byte[] bytes) {
        if (bytes.length >= MAX_LINE_BYTES) {
            throw new CommandException("A mapper printed a line of " + (MAX_LINE_BYTES >> 20)
                    + " MiB or more. Make it end its lines with line feeds.");
        }
        return Arrays.copyOf(bytes, 2 * bytes.length);
    }

    /** The bytes end with a line feed, which stops each of the inner loops. */
    private void sendLines(byte[] bytes, int length) {
        int at = 0;
        while (at < length) {
            int start = at;
            while (isBlank(bytes[at])) {
                at++;
            }
            int hash = 0;
            while (bytes[at] != '\n' && !isBlank(bytes[at])) {
                hash = 31 * hash + bytes[at++];
            }
            while (bytes[at] != '\n') {
                at++;
            }
            at++;
            send(folderOf(hash), bytes, start, at - start);
        }
    }

    private static boolean isBlank(byte value) {
        return value == ' ' || value == '\t';
    }

    /** Fibonacci hashing spreads similar words, and a multiplication scales the result without a division. */
    private int folderOf(int hash) {
        return (int) ((Integer.toUnsignedLong(hash * 0x9E3779B9) * used.length) >>> 32);
    }

    private void send(int folder, byte[] bytes, int from, int length) {
        byte[] buffer = pending[folder];
        if (length > buffer.length - used[folder]) {
            flush(folder);
        }
        if (length > buffer.length) {
            folders.get(folder).write(bytes, from, length);
        } else {
            System.arraycopy(bytes, from, buffer, used[folder], length);
            used[folder] += length;
        }
    }

    private void flush(int folder) {
        folders.get(folder).write(pending[folder], 0, used[folder]);
        used[folder] = 0;
    }
}
