package dev.silt.reader.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.ByteSource;
import dev.silt.typed.internal.Extra;

/** The stored form of an {@link Extra#ID}. */
public record AppendId(int entries, String id) {
    public static AppendId of(Slice stored) {
        ByteSource in = new ByteSource(stored.array(), stored.start());
        int entries = in.getCount();
        return new AppendId(
                entries,
                new String(in.array(), in.position(), stored.start() + stored.length() - in.position(), UTF_8));
    }

    public byte[] encode() {
        ByteSink out = new ByteSink();
        out.putVarint(entries);
        out.put(id.getBytes(UTF_8));
        return out.toArray();
    }
}
