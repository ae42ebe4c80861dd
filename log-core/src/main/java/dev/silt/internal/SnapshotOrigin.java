package dev.silt.internal;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.Bytes;
import java.util.Optional;

/** A snapshot's metadata: the id of the stream that it was taken of, and the key's version there, as two u64s. */
public record SnapshotOrigin(long streamId, long version) {
    private static final int BYTES = 2 * Long.BYTES;

    public static Optional<SnapshotOrigin> decode(byte[] metadata) {
        return metadata.length == BYTES
                ? Optional.of(new SnapshotOrigin(Bytes.getLong(metadata, 0), Bytes.getLong(metadata, Long.BYTES)))
                : Optional.empty();
    }

    public byte[] encode() {
        ByteSink out = new ByteSink(BYTES);
        out.putLong(streamId);
        out.putLong(version);
        return out.array();
    }
}
