package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.BlockWriter;
import dev.silt.columns.internal.ColumnFile;
import dev.silt.columns.internal.Packing;
import dev.silt.columns.internal.TableDraft;
import dev.silt.storage.internal.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a page of a column in one of Slop's own types. */
final class SlopPageWriter implements PageWriter {
    private final TableDraft table;
    private final ColumnFormat format;
    private final ColumnFile values;
    private final BlockWriter blocks;
    private final BlockEncoder encoder;
    private final ByteSink[] parts;
    private final @Nullable GzipMember gzip;
    private final ByteSink deflated = new ByteSink();

    SlopPageWriter(TableDraft table, ColumnFormat format, String stem, int page, String function) {
        this.table = table;
        this.format = format;
        List<ColumnFile> files = format.files(stem, page, function);
        values = files.getFirst();
        blocks = table.addColumn(files, Packing.DENSE, format.hasRange());
        encoder = new BlockEncoder(format);
        parts = files.stream().map(_ -> new ByteSink()).toArray(ByteSink[]::new);
        gzip = format.storage().equals(ColumnFile.GZIP) ? new GzipMember() : null;
    }

    static void writeStrings(TableDraft table, String stem, int page, String function, List<byte[]> strings) {
        PageWriter out = new SlopPageWriter(table, ColumnFormat.STRINGS, stem, page, function);
        Block block = new Block(ColumnFormat.STRINGS);
        strings.forEach(block::add);
        out.write(block, true);
    }

    @Override
    public void write(Block block, boolean last) {
        encoder.encode(block, parts);
        if (gzip != null) {
            deflated.clear();
            gzip.deflate(parts[0], last, deflated);
            parts[0].clear();
            parts[0].put(deflated.array(), 0, deflated.size());
        }
        if (format.hasRange()) {
            Block.Range range = block.range();
            blocks.setRange(range.min(), range.max());
        }
        blocks.write(block.rows().size(), parts);
        if (last && format.type().framing() == SlopType.Framing.ENUM) {
            writeStrings(table, values.column(), values.page(), ColumnFile.DICTIONARY, encoder.dictionary());
        }
    }
}
