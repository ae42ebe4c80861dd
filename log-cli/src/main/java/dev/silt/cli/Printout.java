package dev.silt.cli;

import static java.util.Objects.requireNonNull;

import dev.silt.cli.ReadCommand.Format;
import dev.silt.schema.Row;
import dev.silt.stream.Cursor;
import dev.silt.stream.EntryHandler;
import dev.silt.stream.EntryReader;
import dev.silt.stream.Event;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.TypedView;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/** A place in a stream of either kind, from which entries are printed. */
final class Printout implements AutoCloseable {
    final Cursor<?> cursor;
    private final LongUnaryOperator printing;

    private Printout(Cursor<?> cursor, LongUnaryOperator printing) {
        this.cursor = cursor;
        this.printing = printing;
    }

    static Printout of(ReadableStream stream, long offset, Format format, Output out) {
        return stream.schema().isPresent()
                ? ofEvents(stream.rows(), offset, format, out)
                : ofBytes(stream.reader(offset), format, out);
    }

    private static Printout ofBytes(EntryReader reader, Format format, Output out) {
        EntryHandler printer = switch (format) {
            case TEXT -> entry -> out.printLine(entry.data());
            case JSONL -> new EntryPrinter(out);
        };
        return new Printout(reader, max -> reader.read(printer, max));
    }

    private static Printout ofEvents(TypedView<Row> rows, long offset, Format format, Output out) {
        Consumer<Event<Row>> printer = switch (format) {
            case TEXT -> new EventPrinter(out)::printFields;
            case JSONL -> new EventPrinter(out)::printWhole;
        };
        Cursor<Event<Row>> cursor = rows.reader(offset);
        return new Printout(cursor, max -> {
            long count = Math.min(max, rows.endOffset() - cursor.offset());
            for (long i = 0; i < count; i++) {
                printer.accept(requireNonNull(cursor.next()));
            }
            return count;
        });
    }

    /** Prints up to {@code max} next entries, of those that there are now, and returns their number. */
    long printNext(long max) {
        return printing.applyAsLong(max);
    }

    @Override
    public void close() {
        cursor.close();
    }
}
