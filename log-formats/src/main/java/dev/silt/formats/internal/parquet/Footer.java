package dev.silt.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.silt.formats.FormatException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** Reads the description at a file's end: {@code PAR1, row groups, footer, the footer's length, PAR1}. */
final class Footer {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();

    private Footer() {}

    static ParquetMetadata read(Path path, String name) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            String start = magicAt(file, 0);
            if (!start.equals(MAGIC)) {
                throw new FormatException(name
                        + (start.equals(ENCRYPTED_MAGIC)
                                ? " is encrypted Parquet, which cannot be read"
                                : " is not a Parquet file: it does not start with " + MAGIC));
            }
            long end = file.size() - TAIL_BYTES;
            if (end < MAGIC.length() || !magicAt(file, end + Integer.BYTES).equals(MAGIC)) {
                throw new FormatException(
                        name + " is cut short, or still being written: it does not end with " + MAGIC);
            }
            int length = ByteBuffer.wrap(from(file, end).readNBytes(Integer.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getInt();
            if (length <= 0 || length > end - MAGIC.length()) {
                throw new FormatException(name + " is damaged: its footer cannot be " + length + " bytes long");
            }
            return parse(new BufferedInputStream(from(file, end - length)), name);
        }
    }

    private static ParquetMetadata parse(InputStream footer, String name) {
        try {
            return new ParquetMetadataConverter().readParquetMetadata(footer, ParquetMetadataConverter.NO_FILTER);
        } catch (IOException | RuntimeException e) {
            throw new FormatException(name + " is damaged: its footer cannot be read: " + e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw new FormatException(name + " has a schema that is nested too deeply", e);
        }
    }

    private static String magicAt(FileChannel file, long position) throws IOException {
        return new String(from(file, position).readNBytes(MAGIC.length()), US_ASCII);
    }

    private static InputStream from(FileChannel file, long position) throws IOException {
        return Channels.newInputStream(file.position(position));
    }
}
