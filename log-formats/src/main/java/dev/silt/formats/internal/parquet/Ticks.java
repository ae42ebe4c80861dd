package dev.silt.formats.internal.parquet;

import java.time.Instant;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;

/** The units in which Parquet counts time. */
enum Ticks {
    MILLIS(1_000),
    MICROS(1_000_000),
    NANOS(1_000_000_000);

    private final int perSecond;
    private final int nanosEach;

    Ticks(int perSecond) {
        this.perSecond = perSecond;
        nanosEach = 1_000_000_000 / perSecond;
    }

    static Ticks of(TimeUnit unit) {
        return valueOf(unit.name());
    }

    TimeUnit unit() {
        return TimeUnit.valueOf(name());
    }

    long seconds(long count) {
        return Math.floorDiv(count, perSecond);
    }

    int nanos(long count) {
        return Math.floorMod(count, perSecond) * nanosEach;
    }

    /** It stops short of the very ends, which some readers take for infinity. */
    boolean holds(Instant time) {
        return time.getNano() % nanosEach == 0
                && Math.abs(time.getEpochSecond()) < Long.MAX_VALUE / perSecond - 10_000_000;
    }

    long count(Instant time) {
        return time.getEpochSecond() * perSecond + time.getNano() / nanosEach;
    }
}
