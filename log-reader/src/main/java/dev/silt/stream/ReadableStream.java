package dev.silt.stream;

import dev.silt.schema.Row;
import dev.silt.schema.Schema;
import dev.silt.schema.SchemaException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A stream's entries as bytes, and the way to read a typed stream as more than that. */
public interface ReadableStream extends Sequence<Entry> {
    StreamOptions options();

    /** The offset before which every entry survives a power cut. Another process may learn of it a little late. */
    long durableOffset();

    /** The segments, oldest first. The last one takes the appends. */
    List<SegmentInfo> segments();

    /** The columns that a segment is stored in; none unless it is sealed. */
    List<ColumnInfo> columnInfo(SegmentInfo segment);

    @Override
    EntryReader reader(long offset);

    @Override
    default EntryReader reader() {
        return reader(firstOffset());
    }

    @Override
    default EntryReader reader(Instant since) {
        return reader(offsetAt(since));
    }

    /** Passes the entries from an offset up to the present end to a handler. Returns the offset after the last. */
    default long replay(long offset, EntryHandler handler) {
        try (EntryReader reader = reader(offset)) {
            return offset + reader.read(handler, endOffset() - offset);
        }
    }

    /**
     * The entries of a key, which need not have any yet.
     *
     * @param name any text of 1 to {@link ReadableKey#MAX_BYTES} bytes
     */
    ReadableKey<Entry, byte[]> key(String name);

    /** The same stream, with no way to change it. */
    ReadableStream readOnly();

    /** The named consumers, live or not, by name. */
    List<ConsumerInfo> consumers();

    /** The latest schema of a typed stream. A stream of bytes has none. */
    Optional<Schema> schema();

    /**
     * A typed stream's entries as records. They may leave fields out; the stored schema does not change.
     *
     * @param type a record or a sealed interface of records
     * @throws SchemaException if the stream holds bytes, or what it holds cannot be read as these
     */
    <T> TypedView<T> as(Class<T> type);

    /** A typed stream's entries under its latest schema, with no classes needed. */
    default TypedView<Row> rows() {
        return as(Row.class);
    }

    /**
     * Reads only some fields of a typed stream, from an offset up to the present end.
     *
     * @param fields a field of a nested record is named as in {@code address.city}
     */
    ColumnScan columns(long offset, String... fields);
}
