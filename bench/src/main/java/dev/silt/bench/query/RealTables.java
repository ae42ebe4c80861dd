package dev.silt.bench.query;

import dev.silt.BulkLoad;
import dev.silt.EventLog;
import dev.silt.bench.data.RealData;
import dev.silt.bench.subject.DuckDb;
import dev.silt.bench.typed.DuckTable;
import dev.silt.schema.Row;
import java.sql.SQLException;
import java.util.List;

/** The taxi trips and the flights as DuckDB reads them, each repeated to half of the rows. */
final class RealTables implements Dataset {
    private record Table(String name, String file, List<String> enums) {
        void readInto(DuckDb duckDb) throws SQLException {
            duckDb.execute(
                    "CREATE OR REPLACE TEMP TABLE original AS FROM read_csv(%s, nullstr = ['NA', ''], sample_size = -1, auto_type_candidates = ['BIGINT', 'DOUBLE', 'TIMESTAMP'])"
                            .formatted(DuckDb.literal(RealData.directory("csv").resolve(file))));
        }
    }

    private static final List<Table> TABLES = List.of(
            new Table("trips", "nyc-taxi-2019-2020.csv", List.of()),
            new Table("flights", "houston-flights-2011.csv", List.of("UniqueCarrier", "TailNum", "Origin", "Dest")));

    @Override
    public String name() {
        return "real";
    }

    @Override
    public void load(EventLog log, long rows) throws SQLException {
        for (Table table : TABLES) {
            try (DuckDb reader = DuckDb.open()) {
                table.readInto(reader);
                try (DuckTable original = new DuckTable(reader, "original");
                        BulkLoad load = log.load(table.name(), original.schema())) {
                    List<Row> all = original.next(Integer.MAX_VALUE);
                    int fields = load.fields().size();
                    for (long row = 0; row < rows / TABLES.size(); row++) {
                        copy(all.get((int) (row % all.size())), fields, load);
                    }
                    load.commitWithoutNeedlessOptionals();
                }
            }
        }
    }

    private static void copy(Row row, int fields, BulkLoad load) {
        for (int field = 0; field < fields; field++) {
            Object value = row.get(field);
            if (value instanceof Long number) {
                load.setLong(field, number);
            } else if (value instanceof Double number) {
                load.setDouble(field, number);
            } else {
                load.set(field, value);
            }
        }
        load.endRow();
    }

    @Override
    public void load(DuckDb duckDb, long rows) throws SQLException {
        for (Table table : TABLES) {
            table.readInto(duckDb);
            for (String column : table.enums()) {
                duckDb.execute(
                        "CREATE TYPE %1$s AS ENUM (SELECT DISTINCT %1$s FROM original WHERE %1$s NOTNULL ORDER BY 1)"
                                .formatted(column));
                duckDb.execute("ALTER TABLE original ALTER %1$s TYPE %1$s".formatted(column));
            }
            long size =
                    ((Number) Answer.of(duckDb, "SELECT count(*) FROM original").single()).longValue();
            long wanted = rows / TABLES.size();
            duckDb.execute("CREATE TABLE %s AS %s FROM original WHERE rowid < %d"
                    .formatted(table.name(), "FROM original UNION ALL ".repeat((int) (wanted / size)), wanted % size));
        }
    }
}
