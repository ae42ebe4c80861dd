package dev.silt.internal;

import dev.silt.columns.internal.BytesWriter;
import dev.silt.columns.internal.LongsWriter;
import dev.silt.columns.internal.TableDraft;
import dev.silt.reader.internal.ExtrasView;
import dev.silt.reader.internal.SealedSegment;
import dev.silt.reader.internal.SegmentCursor;
import dev.silt.reader.internal.Slice;
import dev.silt.storage.internal.Bytes;
import dev.silt.typed.internal.Extra;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the entries of a stream of bytes as plain Slop columns. That of an {@link Extra} is made when it first occurs. */
final class ByteColumns {
    private final TableDraft table;
    private final CompressionChoice choice;
    private final LongsWriter timestamps;
    private final BytesWriter data;
    private @Nullable BytesWriter metadata;
    private @Nullable BytesWriter keys;
    private @Nullable LongsWriter versions;
    private @Nullable BytesWriter ids;
    private int rows;

    ByteColumns(TableDraft table, CompressionChoice choice) {
        this.table = table;
        this.choice = choice;
        timestamps = new LongsWriter(table, SealedSegment.TIMESTAMP_COLUMN, choice.timestamps());
        data = new BytesWriter(table, SealedSegment.DATA_COLUMN, choice.data());
    }

    void add(SegmentCursor entry) {
        timestamps.put(entry.timestampMicros());
        data.put(
                entry.dataSlice().array(),
                entry.dataSlice().start(),
                entry.dataSlice().length());
        ExtrasView extras = entry.extras();
        metadata = put(metadata, Extra.METADATA, extras.metadata);
        keys = put(keys, Extra.KEY, extras.key);
        ids = put(ids, Extra.ID, extras.id);
        if (versions == null && keys != null) {
            versions = new LongsWriter(table, Extra.VERSION.column(), choice.data());
            for (int earlier = 0; earlier < rows; earlier++) {
                versions.put(0);
            }
        }
        if (versions != null) {
            versions.put(extras.version());
        }
        rows++;
    }

    private @Nullable BytesWriter put(@Nullable BytesWriter column, Extra extra, Slice value) {
        if (column == null) {
            if (value.length() == 0) {
                return null;
            }
            column = new BytesWriter(table, extra.column(), choice.data());
            for (int earlier = 0; earlier < rows; earlier++) {
                column.put(Bytes.EMPTY, 0, 0);
            }
        }
        column.put(value.array(), value.start(), value.length());
        return column;
    }

    void finish() {
        Stream.of(timestamps, versions).filter(Objects::nonNull).forEach(LongsWriter::flush);
        Stream.of(data, metadata, keys, ids).filter(Objects::nonNull).forEach(BytesWriter::flush);
    }
}
