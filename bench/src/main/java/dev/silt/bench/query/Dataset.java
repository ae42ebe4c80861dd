package dev.silt.bench.query;

import dev.silt.EventLog;
import dev.silt.bench.subject.DuckDb;
import java.sql.SQLException;

/** Rows that each side makes for itself, by its fastest way, and that come out the same. */
interface Dataset {
    String name();

    void load(EventLog log, long rows) throws SQLException;

    void load(DuckDb duckDb, long rows) throws SQLException;

    /** What DuckDB's {@code hash} makes of a {@code BIGINT}. Were that to change, the answers would differ and fail. */
    static long hash(long value) {
        long mixed = (value ^ (value >>> 32)) * 0xd6e8feb86659fd93L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
        return mixed ^ (mixed >>> 32);
    }
}
