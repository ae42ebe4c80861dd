package dev.silt.formats.internal.parquet;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The rows that are held in memory until they are written together. */
final class RowGroup {
    private static final long MAX_BYTES = 64 << 20;
    private static final int MAX_ROWS = 1 << 20;

    // What a value can cost in memory, as an entry of a dictionary. The library's own count leaves that out.
    private static final int VALUE_BYTES = 24;
    private static final int BINARY_BYTES = 72;

    private final ColumnChunkPageWriteStore pages;
    private final ColumnWriteStore columns;
    private final RecordConsumer records;
    private long bytes;
    private int rows;

    RowGroup(MessageType schema, ParquetProperties properties) {
        pages = new ColumnChunkPageWriteStore(
                Codecs.ZSTD, schema, properties.getAllocator(), properties.getColumnIndexTruncateLength(), true);
        columns = properties.newColumnWriteStore(schema, pages);
        records = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
    }

    RecordConsumer records() {
        return records;
    }

    void addRow(List<Encoder.Slot> slots, @Nullable Object[] values) {
        records.startMessage();
        for (Encoder.Slot slot : slots) {
            slot.write(values[slot.index()], this);
        }
        records.endMessage();
        bytes += values.length;
        rows++;
    }

    void add(Object stored) {
        bytes += VALUE_BYTES;
        switch (stored) {
            case Long value -> records.addLong(value);
            case Double value -> records.addDouble(value);
            case Binary value -> {
                bytes += BINARY_BYTES + value.length();
                records.addBinary(value);
            }
            case Integer value -> records.addInteger(value);
            case Float value -> records.addFloat(value);
            default -> records.addBoolean((Boolean) stored);
        }
    }

    /** A group that holds one repeated group, whose fields are written for each item. */
    <T extends @Nullable Object> void repeat(String name, Collection<T> items, Consumer<T> writeFields) {
        records.startGroup();
        if (!items.isEmpty()) {
            records.startField(name, 0);
            for (T item : items) {
                records.startGroup();
                writeFields.accept(item);
                records.endGroup();
            }
            records.endField(name, 0);
        }
        records.endGroup();
        bytes += items.size();
    }

    boolean isFull() {
        return bytes >= MAX_BYTES || rows >= MAX_ROWS;
    }

    void writeTo(ParquetFileWriter file) throws IOException {
        try (pages;
                columns) {
            if (rows > 0) {
                records.flush();
                file.startBlock(rows);
                columns.flush();
                pages.flushToFileWriter(file);
                file.endBlock();
            }
        }
    }
}
