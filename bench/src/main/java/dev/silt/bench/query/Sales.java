package dev.silt.bench.query;

import dev.silt.BulkLoad;
import dev.silt.EventLog;
import dev.silt.bench.subject.DuckDb;
import dev.silt.schema.Schema;
import java.sql.SQLException;

/** Random amounts for a million customers. */
final class Sales implements Dataset {
    static final String TOP_TEN = "SELECT customer, sum(cents) AS total FROM sales "
            + "GROUP BY customer ORDER BY total DESC, customer LIMIT 10";
    private static final int CUSTOMERS = 1_000_000;
    private static final int MAX_CENTS = (1 << 14) - 1;

    record Sale(long customer, long cents) {}

    @Override
    public String name() {
        return "sales";
    }

    @Override
    public void load(EventLog log, long rows) {
        try (BulkLoad load = log.load(name(), Schema.of(Sale.class))) {
            for (long row = 0; row < rows; row++) {
                long hash = Dataset.hash(row);
                load.setLong(0, (hash >>> 32) % CUSTOMERS)
                        .setLong(1, hash & MAX_CENTS)
                        .endRow();
            }
            load.commit();
        }
    }

    @Override
    public void load(DuckDb duckDb, long rows) throws SQLException {
        duckDb.execute("""
                CREATE TABLE sales AS
                SELECT (hash(i) >> 32)::BIGINT %% %d AS customer, (hash(i) & %d)::BIGINT AS cents FROM range(%d) rows(i)
                """.formatted(CUSTOMERS, MAX_CENTS, rows));
    }
}
