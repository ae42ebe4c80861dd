package dev.silt.reader.internal;

import dev.silt.schema.Schema;
import dev.silt.stream.ColumnScan;
import dev.silt.stream.ColumnValues;
import dev.silt.typed.internal.Chunk;
import dev.silt.typed.internal.Projection;
import dev.silt.typed.internal.SchemaHistory;
import java.util.List;

/** Loads chunks with only the columns that some {@link Projection}s need. */
final class StreamScan implements ColumnScan {
    private final StoredStream stream;
    private final StreamCursor cursor;
    private final List<String> fields;
    private final List<ProjectedValues> columns;
    private final Chunk chunk;
    private final long end;
    private long next;

    StreamScan(StoredStream stream, long offset, List<String> fields) {
        stream.requireInRange(offset);
        this.stream = stream;
        this.fields = fields;
        // The end first, so that the schema covers every entry before it.
        end = stream.endOffset();
        next = offset;
        Schema schema = stream.requireVersions().getLast();
        SchemaHistory schemas = stream.descriptor().schemas();
        List<Projection> projections = fields.stream()
                .map(field -> new Projection(schemas, schema, field))
                .toList();
        chunk = new Chunk(schemas, Chunk.Selection.union(projections));
        chunk.want(true, List.of());
        columns = projections.stream()
                .map(projection -> new ProjectedValues(projection, chunk))
                .toList();
        cursor = new StreamCursor(stream);
    }

    @Override
    public boolean next() {
        stream.segmentList().requireOpen();
        columns.forEach(ProjectedValues::forget);
        if (next == end) {
            chunk.start(end);
            cursor.release();
            return false;
        }
        cursor.load(chunk, next, next, end);
        next = chunk.endOffset();
        return true;
    }

    @Override
    public long offset() {
        return chunk.firstOffset();
    }

    @Override
    public int size() {
        return chunk.size();
    }

    @Override
    public long[] timestamps() {
        return chunk.timestamps.values();
    }

    @Override
    public ColumnValues column(int index) {
        return columns.get(index);
    }

    @Override
    public ColumnValues column(String field) {
        if (!fields.contains(field)) {
            throw new IllegalArgumentException("The scan reads " + fields + ", not '" + field + "'");
        }
        return column(fields.indexOf(field));
    }
}
