package dev.silt.cli;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A child's standard input. Writes from several threads do not mix. As in a shell, a child may stop reading: the rest is
 * then dropped, and its exit status tells whether that was a failure.
 */
final class Inlet extends OutputStream {
    private final OutputStream pipe;
    private volatile boolean isOpen = true;

    Inlet(OutputStream pipe) {
        this.pipe = pipe;
    }

    boolean isOpen() {
        return isOpen;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) {
        try {
            if (isOpen) {
                pipe.write(bytes, from, length);
            }
        } catch (IOException _) {
            close();
        }
    }

    @Override
    public synchronized void close() {
        isOpen = false;
        try {
            pipe.close();
        } catch (IOException _) {
            // The child has stopped reading.
        }
    }
}
