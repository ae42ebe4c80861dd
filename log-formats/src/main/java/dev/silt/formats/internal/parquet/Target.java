package dev.silt.formats.internal.parquet;

import dev.silt.formats.internal.RowSink;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Where a decoded value goes. A null is never passed. */
interface Target {
    void set(Object value);

    default void setLong(long value) {
        set(value);
    }

    default void setDouble(double value) {
        set(value);
    }

    default void setTime(long epochSecond, int nanos, boolean isInstant) {
        set(
                isInstant
                        ? Instant.ofEpochSecond(epochSecond, nanos)
                        : LocalDateTime.ofEpochSecond(epochSecond, nanos, ZoneOffset.UTC));
    }

    /** A column of a sink, which takes numbers and times unboxed. */
    record Column(RowSink sink, int index) implements Target {
        @Override
        public void set(Object value) {
            sink.set(index, value);
        }

        @Override
        public void setLong(long value) {
            sink.setLong(index, value);
        }

        @Override
        public void setDouble(double value) {
            sink.setDouble(index, value);
        }

        @Override
        public void setTime(long epochSecond, int nanos, boolean isInstant) {
            sink.setTime(index, epochSecond, nanos);
        }
    }
}
