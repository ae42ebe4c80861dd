package dev.silt.bench.subject;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBConnection;

/** A DuckDB database, in memory or in a file, which fetches nothing from the network. */
public record DuckDb(DuckDBConnection connection) implements AutoCloseable {
    public static DuckDb open() throws SQLException {
        return open("");
    }

    public static DuckDb open(Path file) throws SQLException {
        return open(file.toString());
    }

    private static DuckDb open(String file) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        return new DuckDb(
                DriverManager.getConnection("jdbc:duckdb:" + file, settings).unwrap(DuckDBConnection.class));
    }

    /** A path as a string in SQL. */
    public static String literal(Path path) {
        return literal(path.toString());
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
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
