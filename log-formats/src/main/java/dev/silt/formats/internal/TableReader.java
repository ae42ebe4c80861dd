package dev.silt.formats.internal;

import dev.silt.formats.FormatException;
import dev.silt.schema.Field;
import java.io.IOException;
import java.util.List;

/** Reads a file of one format as rows. Bad input is a {@link FormatException} that says where it is. */
public interface TableReader {
    /** The columns, as far as is known. Names are distinct. A column of a text format is optional. */
    List<Field> fields() throws IOException;

    /**
     * Passes every row, from the first, to a sink whose columns are the {@link #fields}. It may be called again.
     *
     * @return false if a value showed that the fields were guessed wrong; they are then right for the whole file
     */
    boolean copyTo(RowSink sink) throws IOException;

    /** Where the row in hand starts, such as {@code line 12}. */
    String location();

    /** What the user should know of how the file was read. */
    List<String> notes();
}
