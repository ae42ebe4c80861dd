package dev.silt.bench.typed;

import dev.silt.bench.subject.DuckDb;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table of DuckDB's as Silt's rows. Every field is optional, as it is in the Parquet that DuckDB writes. */
public final class DuckTable implements AutoCloseable {
    private static final String TYPE = "Line";

    private final Statement statement;
    private final ResultSet result;
    private final List<String> names;
    private final List<Scalar> types = new ArrayList<>();

    public DuckTable(DuckDb duckDb, String table) throws SQLException {
        statement = duckDb.connection().createStatement();
        result = statement.executeQuery("FROM " + table);
        ResultSetMetaData columns = result.getMetaData();
        String[] columnNames = new String[columns.getColumnCount()];
        for (int i = 0; i < columnNames.length; i++) {
            columnNames[i] = columns.getColumnName(i + 1);
            types.add(scalar(columns.getColumnTypeName(i + 1)));
        }
        names = List.of(columnNames);
    }

    private static Scalar scalar(String sqlType) {
        return switch (sqlType) {
            case "BOOLEAN" -> Scalar.BOOLEAN;
            case "BIGINT" -> Scalar.LONG;
            case "DOUBLE" -> Scalar.DOUBLE;
            case "VARCHAR" -> Scalar.STRING;
            case "DATE" -> Scalar.DATE;
            case "TIMESTAMP" -> Scalar.DATE_TIME;
            case "TIMESTAMP WITH TIME ZONE" -> Scalar.INSTANT;
            default -> throw new IllegalStateException("No field type is chosen for DuckDB's " + sqlType);
        };
    }

    public Schema schema() {
        Schema.Builder schema = Schema.builder().type(TYPE);
        for (int i = 0; i < names.size(); i++) {
            schema.field(names.get(i), FieldType.optional(types.get(i)));
        }
        return schema.build();
    }

    /** Up to {@code max} next rows; none at the end. */
    public List<Row> next(int max) throws SQLException {
        List<Row> rows = new ArrayList<>();
        while (rows.size() < max && result.next()) {
            @Nullable Object[] values = new Object[names.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = value(i + 1, types.get(i));
            }
            rows.add(Row.wrap(TYPE, names, values));
        }
        return rows;
    }

    private @Nullable Object value(int column, Scalar type) throws SQLException {
        if (type != Scalar.INSTANT) {
            return result.getObject(column, type.javaType());
        }
        OffsetDateTime time = result.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }
}
