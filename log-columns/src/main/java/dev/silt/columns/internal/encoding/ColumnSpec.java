package dev.silt.columns.internal.encoding;

import dev.silt.columns.internal.ColumnFile;
import dev.silt.columns.internal.TableDraft;
import dev.silt.columns.internal.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A column that is to be written.
 *
 * @param function Slop's word for what the file holds: the values, or their dictionary
 * @param forced the encoding to use wherever it can hold the values, or null for the best
 */
record ColumnSpec(
        TableDraft table,
        String name,
        int page,
        String function,
        ValueKind kind,
        boolean mayCompress,
        @Nullable Encoding forced) {

    BlockFile createFile(Encoding encoding) {
        EncodedType type = new EncodedType(kind, encoding);
        ColumnFile file = new ColumnFile(name, page, function, type.toString(), ColumnFile.RAW);
        return new BlockFile(table.addSortedColumn(file, type.hasRange()), type);
    }

    boolean mayUseDictionary() {
        return forced == null ? !function.equals(ColumnFile.DICTIONARY) : forced == Encoding.DICTIONARY;
    }

    /** A dictionary is a column of its own, with a row for each code. */
    void writeDictionary(Vector entries) {
        EncodedWriter writer =
                EncodedWriter.create(new ColumnSpec(table, name, page, ColumnFile.DICTIONARY, kind, mayCompress, null));
        writer.write(entries);
        writer.finish();
    }
}
