package dev.silt.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a stream. It is the caller's own copy: the arrays are not shared with Silt, and are not copied again.
 * Entries are equal if all that they hold is.
 */
public final class Entry extends Envelope {
    private final byte[] data;

    public Entry(long offset, long timestampMicros, byte[] data, byte[] metadata) {
        this(offset, timestampMicros, data, metadata, null, 0);
    }

    public Entry(long offset, long timestampMicros, byte[] data, byte[] metadata, @Nullable String key, long version) {
        super(offset, timestampMicros, metadata, key, version);
        this.data = data;
    }

    public byte[] data() {
        return data;
    }

    /** The data, decoded as UTF-8. */
    public String text() {
        return new String(data, UTF_8);
    }

    /** The CRC32C of the data followed by the metadata. It is the same before and after sealing. */
    public int crc() {
        CRC32C crc = new CRC32C();
        crc.update(data);
        crc.update(metadata());
        return (int) crc.getValue();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entry that && sameEnvelope(that) && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(offset()) * 31 + crc();
    }

    @Override
    public String toString() {
        return describe(data.length + " bytes");
    }
}
