package dev.silt.cli;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Standard output for a library that writes to a stream. A terminal gets whole lines, to have them escaped. */
final class OutputBytes extends OutputStream {
    private final Output out;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    OutputBytes(Output out) {
        this.out = out;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        if (!out.isTerminal()) {
            out.print(ByteBuffer.wrap(bytes, from, length));
            return;
        }
        for (int i = from; i < from + length; i++) {
            if (bytes[i] == '\n') {
                endLine();
            } else {
                line.write(bytes[i]);
            }
        }
    }

    private void endLine() {
        byte[] bytes = line.toByteArray();
        boolean endsInReturn = bytes.length > 0 && bytes[bytes.length - 1] == '\r';
        out.printLine(ByteBuffer.wrap(bytes, 0, bytes.length - (endsInReturn ? 1 : 0)));
        line.reset();
    }

    @Override
    public void close() {
        if (line.size() > 0) {
            endLine();
        }
        out.flush();
    }
}
