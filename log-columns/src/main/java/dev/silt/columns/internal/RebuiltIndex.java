package dev.silt.columns.internal;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.FileHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A new block index for column files that already exist. */
public final class RebuiltIndex {
    private final FileHeader header;
    private final List<ColumnLayout> layouts = new ArrayList<>();
    private final ByteSink records = new ByteSink();

    public RebuiltIndex(long owner, long segment) {
        header = FileHeader.withNewSalt(BlockIndex.MAGIC, owner, segment);
    }

    /** Adds a column of one file, whose blocks the walker is to report. */
    public ColumnLayout addColumn(ColumnFile file, boolean hasRange, Consumer<ColumnRecords> walker) {
        int recordsStart = records.size();
        ColumnRecords column = new ColumnRecords(header.salt(), List.of(file), hasRange, () -> records);
        walker.accept(column);
        layouts.add(column.layout(recordsStart));
        return layouts.getLast();
    }

    public byte[] encode(int rows) {
        ByteSink out = new ByteSink();
        out.put(BlockIndex.encode(header, rows, layouts));
        out.put(records.array(), 0, records.size());
        return out.toArray();
    }
}
