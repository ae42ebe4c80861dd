package dev.silt.formats.internal.avro;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * What a file's framing promises. The library takes a file that is cut short, or an empty block, for the end of the
 * rows, and so would lose the rest in silence.
 */
record Container(long rows, long blocks) {
    private static final int MAX_BLOCK_BYTES = 64 << 20;
    private static final int MAX_BLOCK_ROWS = 64 << 20;

    static Container of(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            if (!Arrays.equals(bytes.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
                throw new IllegalArgumentException("It does not start as an Avro data file does");
            }
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, null);
            for (long entries = in.readMapStart(); entries > 0; entries = in.mapNext()) {
                for (long keysAndValues = 2 * entries; keysAndValues > 0; keysAndValues--) {
                    in.skipFixed(size(in));
                }
            }
            byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
            in.readFixed(marker);
            return ofBlocks(in, marker);
        } catch (EOFException e) {
            throw new IllegalArgumentException("The file is cut short", e);
        }
    }

    private static Container ofBlocks(BinaryDecoder in, byte[] marker) throws IOException {
        byte[] found = new byte[marker.length];
        long rows = 0;
        long blocks = 0;
        for (; !in.isEnd(); blocks++) {
            long count = in.readLong();
            in.skipFixed(size(in));
            in.readFixed(found);
            if (count < 0 || count > MAX_BLOCK_ROWS || !Arrays.equals(found, marker)) {
                throw new IllegalArgumentException("The block after row " + rows + " is damaged");
            }
            rows += count;
        }
        return new Container(rows, blocks);
    }

    private static int size(BinaryDecoder in) throws IOException {
        long size = in.readLong();
        if (size < 0 || size > MAX_BLOCK_BYTES) {
            throw new IllegalArgumentException("A block of " + size + " bytes is damaged, or over the limit of 64 MiB");
        }
        return (int) size;
    }
}
