package dev.silt.formats.internal.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import dev.silt.formats.FormatException;
import dev.silt.formats.internal.InputFile;
import dev.silt.formats.internal.StrictText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** One pass over a file's records, which sees each cell in the parser's own buffer. */
abstract class RecordScan extends AbstractBaseCsvCallbackHandler<Boolean> {
    static final int MAX_CELLS = 10_000;
    static final int MAX_ROW_CHARS = 8_000_000;

    private static final String TOO_LONG = "the row is over the limit of 8 million characters. Is a quote not closed?";

    private final InputFile file;
    private final Charset encoding;
    private final char delimiter;
    private @Nullable StrictText text;
    private int rowChars;

    RecordScan(InputFile file, Charset encoding, char delimiter) {
        this.file = file;
        this.encoding = encoding;
        this.delimiter = delimiter;
    }

    /** The characters are valid only during the call. */
    abstract void cell(int column, char[] chars, int from, int to, boolean quoted);

    /** Returns whether to go on. An empty line has no cells. */
    abstract boolean endRecord(int cells);

    /** Where the record in hand starts. */
    final long line() {
        return getStartingLineNumber();
    }

    final FormatException refusal(String cause) {
        return new FormatException(file.name() + ", line " + line() + ": " + cause);
    }

    /** Returns whether it reached the end of the file. */
    final boolean run() throws IOException {
        text = new StrictText(file.open(), encoding, "\n");
        try (CsvReader<Boolean> records = CsvReader.builder()
                .fieldSeparator(delimiter)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(MAX_ROW_CHARS + (64 << 10))
                .build(this, text)) {
            return !records.iterator().hasNext();
        } catch (CsvParseException e) {
            throw unwrapped(e);
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw refusal("the bytes are not " + encoding + ". Give the file's encoding, such as windows-1252"
                        + " or UTF-16.");
            }
            throw e;
        }
    }

    /** The parser wraps whatever is thrown, by itself or by this handler. */
    private RuntimeException unwrapped(CsvParseException wrapper) {
        return switch (wrapper.getCause()) {
            case CsvParseException own
            when String.valueOf(own.getMessage()).contains("buffer size") -> refusal(TOO_LONG);
            case CsvParseException _ ->
                refusal("text follows a closing quote. Either a quote is not closed, or one within a quoted cell is"
                        + " not doubled.");
            case RuntimeException ours -> ours;
            case Error error -> throw error;
            case null, default -> wrapper;
        };
    }

    @Override
    protected final void handleField(int column, char[] chars, int from, int length, boolean quoted) {
        rowChars += length;
        if (rowChars > MAX_ROW_CHARS || column >= MAX_CELLS) {
            throw refusal(column >= MAX_CELLS ? "the row is over the limit of 10,000 cells." : TOO_LONG);
        }
        // The text ends in a line break, so only an open quote makes the parser read past its end.
        if (quoted && requireNonNull(text).isExhausted()) {
            throw refusal("a quote is not closed.");
        }
        cell(column, chars, from, from + length, quoted);
    }

    /** The parser goes on for as long as it is given no record. */
    @Override
    protected final @Nullable Boolean buildRecord() {
        rowChars = 0;
        return endRecord(getRecordType() == RecordType.EMPTY ? 0 : getFieldCount()) ? null : Boolean.TRUE;
    }
}
