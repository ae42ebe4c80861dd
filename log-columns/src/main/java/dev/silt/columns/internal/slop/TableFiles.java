package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.ColumnFile;
import dev.silt.columns.internal.vector.Dictionary;
import dev.silt.storage.internal.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of an open table, with a block index or without. Thread-safe. */
interface TableFiles extends AutoCloseable {
    List<ColumnFile> files();

    /** The number of rows in the column whose values are in this file. */
    int countRows(ColumnFile values, ColumnFormat format);

    PageReader reader(ColumnFile values, ColumnFormat format, int rows);

    @Override
    void close();

    default Dictionary strings(String stem, int page, String function) {
        ColumnFile file = ColumnFormat.STRINGS.files(stem, page, function).getFirst();
        int count = countRows(file, ColumnFormat.STRINGS);
        PageReader reader = reader(file, ColumnFormat.STRINGS, count);
        Block block = new Block(ColumnFormat.STRINGS);
        ByteSink bytes = new ByteSink();
        int[] starts = new int[count + 1];
        for (int row = 0; row < count; ) {
            reader.load(row, block);
            for (int i = 0; i < block.itemCount(); i++) {
                bytes.put(block.bytes.copy(i));
                starts[++row] = bytes.size();
            }
        }
        reader.release();
        return new Dictionary(bytes.array(), starts);
    }

    default @Nullable Dictionary dictionary(ColumnFile values, ColumnFormat format) {
        return format.type().framing() == SlopType.Framing.ENUM
                ? strings(values.column(), values.page(), ColumnFile.DICTIONARY)
                : null;
    }
}
