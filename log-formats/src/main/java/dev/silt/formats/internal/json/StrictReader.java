package dev.silt.formats.internal.json;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Text without its byte-order mark. Unlike the JDK's reader, it fails on undecodable bytes only once all the text before
 * them has been read, so that a parser knows their line.
 */
final class StrictReader extends Reader {
    private static final int BUFFER_SIZE = 32 << 10;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
    private final CharBuffer text = CharBuffer.allocate(BUFFER_SIZE).flip();
    private boolean started;

    StrictReader(InputStream in, Charset encoding) {
        this.in = in;
        decoder = encoding.newDecoder();
    }

    @Override
    public int read(char[] target, int from, int length) throws IOException {
        while (!text.hasRemaining()) {
            if (!decodeMore()) {
                return -1;
            }
        }
        int count = Math.min(length, text.remaining());
        text.get(target, from, count);
        return count;
    }

    private boolean decodeMore() throws IOException {
        int kept = bytes.compact().position();
        int size = kept + in.readNBytes(bytes.array(), kept, BUFFER_SIZE - kept);
        CoderResult result = decoder.decode(bytes.position(size).flip(), text.clear(), size < BUFFER_SIZE);
        if (!text.flip().hasRemaining() && result.isError()) {
            result.throwException();
        }
        if (!started && text.hasRemaining() && text.get(0) == '\uFEFF') {
            text.get();
        }
        started = true;
        return size > 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
