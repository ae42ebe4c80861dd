package dev.silt.formats.internal.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** The compression of pages. The codecs that come with parquet-java need Hadoop. */
final class Codecs {
    static final BytesInputCompressor ZSTD = new BytesInputCompressor() {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(page.size()));
            page.writeAllTo(plain);
            return BytesInput.from(Zstd.compress(plain.toByteArray()));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.ZSTD;
        }

        @Override
        public void release() {}
    };

    private Codecs() {}

    static byte[] decompress(CompressionCodecName codec, byte[] packed, int size) throws IOException {
        if (codec == CompressionCodecName.UNCOMPRESSED || size == 0) {
            return size == 0 ? new byte[0] : packed;
        }
        byte[] plain = new byte[size];
        long length = switch (codec) {
            case ZSTD -> Zstd.decompress(plain, packed);
            case SNAPPY -> snappy(packed, plain);
            case GZIP -> gzip(packed, plain);
            case LZ4_RAW -> lz4(packed, 0, packed.length, plain, 0);
            case LZ4 -> hadoopLz4(packed, plain);
            default ->
                throw new IllegalArgumentException("Pages compressed with " + codec
                        + " cannot be read. Write the file with zstd, snappy, gzip or lz4");
        };
        if (length != size) {
            throw new IOException("a page holds " + length + " bytes instead of " + size);
        }
        return plain;
    }

    /** The native code does not check that its target is large enough. */
    private static int snappy(byte[] packed, byte[] plain) throws IOException {
        int length = Snappy.uncompressedLength(packed);
        return length == plain.length ? Snappy.uncompress(packed, 0, packed.length, plain, 0) : length;
    }

    /** It reads on to the end, where the checksum is. */
    private static int gzip(byte[] packed, byte[] plain) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return in.readNBytes(plain, 0, plain.length) + in.readNBytes(1).length;
        }
    }

    private static int lz4(byte[] packed, int from, int length, byte[] plain, int at) {
        return LZ4Factory.safeInstance().safeDecompressor().decompress(packed, from, length, plain, at);
    }

    /** Blocks, each after its plain and its packed length. Some writers put one bare block under this codec's name. */
    private static int hadoopLz4(byte[] packed, byte[] plain) {
        ByteBuffer blocks = ByteBuffer.wrap(packed);
        int done = 0;
        while (blocks.remaining() >= 2 * Integer.BYTES) {
            int size = blocks.getInt();
            int length = blocks.getInt();
            if (size < 0 || size > plain.length - done || length < 0 || length > blocks.remaining()) {
                break;
            }
            done += lz4(packed, blocks.position(), length, plain, done);
            blocks.position(blocks.position() + length);
        }
        return done == plain.length ? done : lz4(packed, 0, packed.length, plain, 0);
    }
}
