package dev.silt.formats.internal.json;

import dev.silt.formats.FormatException;
import dev.silt.formats.internal.InputFile;
import dev.silt.formats.internal.ReadOptions;
import dev.silt.formats.internal.RowSink;
import dev.silt.formats.internal.StrictText;
import dev.silt.formats.internal.TableReader;
import dev.silt.schema.Field;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/**
 * Reads JSON Lines, or an array of objects. The types are inferred from the file's start and, only if a later value does
 * not fit them, from all of it.
 */
public final class JsonReader implements TableReader {
    private static final int SAMPLE_CHARS = 4 << 20;

    private final InputFile file;
    private final ReadOptions options;
    private Columns columns;
    private List<Field> fields = List.of();
    private boolean sawAll;
    private int line = 1;

    public JsonReader(InputFile file, ReadOptions options) throws IOException {
        this.file = file;
        this.options = options;
        columns = new Columns(options);
        infer(SAMPLE_CHARS);
    }

    private void infer(long chars) throws IOException {
        sawAll = forEachRow(in -> {
            columns.see(in);
            return in.charsRead() < chars || !columns.areUsable();
        });
        fields = columns.settle();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean copyTo(RowSink sink) throws IOException {
        try {
            return forEachRow(in -> {
                columns.copy(in, sink);
                return true;
            });
        } catch (ValueReader.Misfit e) {
            if (sawAll) {
                throw failure(line, "The file changed while it was read", e);
            }
            columns = new Columns(options);
            infer(Long.MAX_VALUE);
            return false;
        }
    }

    /** Goes on while the action returns true, and returns whether that was to the end. */
    private boolean forEachRow(Predicate<RowParser> action) throws IOException {
        try (RowParser in = new RowParser(new StrictText(file.open(), options.encoding(), ""))) {
            try {
                while (in.nextRow()) {
                    line = in.rowLine();
                    if (!action.test(in)) {
                        return false;
                    }
                }
                return true;
            } catch (IllegalArgumentException e) {
                throw failure(in.rowLine(), String.valueOf(e.getMessage()), e);
            } catch (JacksonException e) {
                throw failure(in, e);
            }
        }
    }

    private FormatException failure(RowParser in, JacksonException e) throws IOException {
        int reached = in.json.currentLocation().getLineNr();
        if (e.getCause() instanceof CharacterCodingException) {
            return failure(reached, "The bytes are not " + options.encoding() + ". Name the file's encoding.", e);
        }
        if (e instanceof JacksonIOException io) {
            throw io.getCause();
        }
        // The rest of the parser's message is about its own settings.
        String cause = e instanceof UnexpectedEndOfInputException
                ? "The file ends before its JSON does"
                : e.getOriginalMessage().replaceAll(", from `[^`]*`|: enable `.*| \\([^()]*(Feature|\\[Source).*", "");
        boolean inRow = in.json.streamReadContext().getNestingDepth() > 0 && in.rowLine() < reached;
        return failure(reached, cause + (inRow ? " (the last row began at line " + in.rowLine() + ")" : ""), e);
    }

    private FormatException failure(int at, String cause, Exception e) {
        return new FormatException(file.name() + ", line " + at + ": " + cause, e);
    }

    @Override
    public String location() {
        return "line " + line;
    }

    @Override
    public List<String> notes() {
        return columns.notes();
    }
}
