package dev.silt.typed.internal;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.silt.columns.internal.ColumnLayout;
import dev.silt.columns.internal.StoredTable;
import dev.silt.columns.internal.TableDraft;
import dev.silt.columns.internal.encoding.EncodedReader;
import dev.silt.columns.internal.encoding.EncodedWriter;
import dev.silt.columns.internal.encoding.ValueKind;
import dev.silt.columns.internal.vector.BytesVector;
import dev.silt.columns.internal.vector.NumberVector;
import dev.silt.columns.internal.vector.Vector;

/** Writes a column, and sums a hash of each value and its row, so that it can be checked without a copy of the values. */
final class DigestedColumn {
    private final String name;
    private final ValueKind kind;
    private final EncodedWriter writer;
    private long digest;

    DigestedColumn(TableDraft table, String name, ValueKind kind, boolean mayCompress) {
        this.name = name;
        this.kind = kind;
        writer = EncodedWriter.create(table, name, kind, mayCompress);
    }

    int rows() {
        return writer.rows();
    }

    void write(Vector values) {
        digest += digest(values, writer.rows());
        writer.write(values);
    }

    /** Adds nulls up to a number of rows. */
    void padTo(long rows) {
        writer.writeNulls(Math.toIntExact(rows - writer.rows()));
    }

    void finish() {
        writer.finish();
    }

    boolean readsBackFrom(StoredTable table) {
        ColumnLayout column = requireNonNull(table.column(name));
        EncodedReader reader = EncodedReader.open(table, column);
        Vector values = kind == ValueKind.BYTES ? new BytesVector() : new NumberVector();
        int step = Math.clamp((long) Chunk.USUAL_BYTES * column.rows() / (column.rawBytes() + 1), 1, Chunk.MAX_ROWS);
        long found = 0;
        for (int row = 0; row < column.rows(); row += step) {
            reader.read(row, Math.min(column.rows(), row + step), values);
            found += digest(values, row);
        }
        return found == digest && column.rows() == rows();
    }

    private static long digest(Vector values, int firstRow) {
        long sum = 0;
        if (values instanceof NumberVector numbers) {
            long[] all = numbers.values();
            for (int i = 0; i < values.size(); i++) {
                sum += values.isNull(i) ? 0 : mix(all[i], firstRow + i);
            }
        } else if (values instanceof BytesVector bytes) {
            for (int i = 0; i < values.size(); i++) {
                sum += values.isNull(i) ? 0 : mix(hash(bytes.array(), bytes.start(i), bytes.end(i)), firstRow + i);
            }
        }
        return sum;
    }

    private static long hash(byte[] bytes, int start, int end) {
        return Hashing.komihash5_0().hashBytesToLong(bytes, start, end - start);
    }

    private static long mix(long value, int row) {
        long product = (value + 1 + ((long) row << 31)) * (0x9E3779B97F4A7C15L + 2L * row);
        return product ^ product >>> 29;
    }
}
