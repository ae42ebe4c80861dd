package dev.silt.reader.internal;

import dev.silt.columns.internal.vector.BytesVector;
import dev.silt.columns.internal.vector.NumberVector;
import dev.silt.columns.internal.vector.Vector;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import dev.silt.stream.ColumnValues;
import dev.silt.typed.internal.Chunk;
import dev.silt.typed.internal.Projection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Projection} of whatever a chunk holds now. */
final class ProjectedValues implements ColumnValues {
    private final Projection projection;
    private final Chunk chunk;
    private final boolean isFloating;
    private final boolean isText;
    private final boolean isTime;
    private @Nullable Vector vector;
    private double[] doubles = {};
    private boolean hasDoubles;

    ProjectedValues(Projection projection, Chunk chunk) {
        this.projection = projection;
        this.chunk = chunk;
        FieldType type = projection.type().required();
        isFloating = type == Scalar.FLOAT || type == Scalar.DOUBLE;
        isTime = type == Scalar.INSTANT || type == Scalar.DATE_TIME;
        isText = type == Scalar.STRING || type == Scalar.JSON || type instanceof FieldType.EnumOf;
    }

    /** For when the chunk is filled again. */
    void forget() {
        vector = null;
        hasDoubles = false;
    }

    @Override
    public FieldType type() {
        return projection.type();
    }

    @Override
    public boolean isNull(int entry) {
        Objects.checkIndex(entry, chunk.size());
        // A time may be too far away for a vector.
        return (projection.isVector() && !isTime) ? vector().isNull(entry) : get(entry) == null;
    }

    @Override
    public long[] longs() {
        return numbers(!isFloating, "longs");
    }

    @Override
    public double[] doubles() {
        long[] bits = numbers(isFloating, "doubles");
        if (!hasDoubles) {
            doubles = doubles.length < chunk.size() ? new double[bits.length] : doubles;
            for (int i = 0; i < chunk.size(); i++) {
                doubles[i] = Double.longBitsToDouble(bits[i]);
            }
            hasDoubles = true;
        }
        return doubles;
    }

    private long[] numbers(boolean fits, String form) {
        if (fits && projection.isVector() && vector() instanceof NumberVector numbers) {
            return numbers.values();
        }
        throw wrongForm(form);
    }

    @Override
    public @Nullable String text(int entry) {
        if (!isText) {
            throw wrongForm("text");
        }
        return isNull(entry) ? null : ((BytesVector) vector()).text(entry);
    }

    @Override
    public @Nullable Object get(int entry) {
        return projection.get(chunk, Objects.checkIndex(entry, chunk.size()));
    }

    private Vector vector() {
        if (vector == null) {
            vector = projection.vector(chunk);
            if (vector instanceof NumberVector numbers && numbers.hasNulls()) {
                for (int i = 0; i < numbers.size(); i++) {
                    numbers.values()[i] = numbers.isNull(i) ? 0 : numbers.get(i);
                }
            }
        }
        return vector;
    }

    private IllegalStateException wrongForm(String form) {
        return new IllegalStateException("A field of type " + type() + " cannot be read as " + form + ". Use get.");
    }
}
