package dev.silt.bench.subject;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBConnection;

/** A DuckDB database in memory, which fetches nothing from the network. */
public record DuckDb(DuckDBConnection connection) implements AutoCloseable {
    public static DuckDb open() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        return new DuckDb(DriverManager.getConnection("jdbc:duckdb:", settings).unwrap(DuckDBConnection.class));
    }

    /** A path as a string in SQL. */
    public static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public void writeParquet(String table, Path file, String compression) throws SQLException {
        execute("COPY %s TO %s (FORMAT parquet, COMPRESSION %s)".formatted(table, literal(file), compression));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
