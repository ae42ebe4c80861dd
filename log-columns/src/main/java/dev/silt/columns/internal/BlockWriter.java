package dev.silt.columns.internal;

import dev.silt.storage.Directories;
import dev.silt.storage.Storage;
import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.Bytes;
import dev.silt.storage.internal.FileAppender;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes one column's files a block at a time, and collects the block records. */
public final class BlockWriter {
    private final List<ColumnFile> files;
    private final List<FileAppender> appenders = new ArrayList<>();
    private final Packing packing;
    private final boolean hasRange;
    private final BlockRecord record;
    private final Spool records;
    private final ByteSink compressed = new ByteSink();
    private long rawBytes;
    private int rows;
    private int blocks;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    BlockWriter(Storage storage, Path directory, long salt, List<ColumnFile> files, Packing packing, boolean hasRange) {
        this.packing = packing;
        this.files = files;
        this.hasRange = hasRange;
        for (ColumnFile file : files) {
            appenders.add(new FileAppender(storage, directory.resolve(file.toString())));
        }
        record = new BlockRecord(salt, files.size(), hasRange);
        records = new Spool(
                storage,
                Directories.temporary(directory.resolve(files.getFirst().toString())));
        records.tail().put(new byte[record.size()]);
    }

    /** Sets the smallest and the largest value of the block that is written next. */
    public void setRange(long blockMin, long blockMax) {
        record.setRange(blockMin, blockMax);
        min = Math.min(min, blockMin);
        max = Math.max(max, blockMax);
    }

    /** Writes a block from one sink per file, and clears them. */
    public void write(int blockRows, ByteSink[] parts) {
        rows = Math.addExact(rows, blockRows);
        rawBytes += parts[0].size();
        record.setRows(rows, parts[0].size());
        for (int file = 0; file < parts.length; file++) {
            ByteSink stored = files.get(file).isCompressed() ? compress(parts[file]) : parts[file];
            FileAppender out = appenders.get(file);
            out.write(stored.array(), 0, stored.size());
            record.setFile(file, out.size(), Bytes.crc(stored.array(), 0, stored.size()));
            parts[file].clear();
        }
        record.write(records.tail(), blocks++);
    }

    private ByteSink compress(ByteSink raw) {
        compressed.clear();
        ZstdBlocks.compress(raw, packing, compressed);
        return compressed;
    }

    /** Makes the files durable. */
    ColumnLayout finish(long recordsStart) {
        List<Long> sizes = new ArrayList<>();
        for (FileAppender out : appenders) {
            out.close();
            sizes.add(out.size());
        }
        return new ColumnLayout(files, sizes, rawBytes, rows, blocks, hasRange, min, max, recordsStart);
    }

    Spool records() {
        return records;
    }
}
