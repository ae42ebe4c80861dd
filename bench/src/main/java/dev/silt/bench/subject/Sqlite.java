package dev.silt.bench.subject;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConfig;

/** A SQLite database in WAL mode, tuned for one connection. */
public record Sqlite(Connection connection) implements AutoCloseable {
    public static Sqlite open(Path directory, boolean durable) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        // Else the driver runs a query after each insert.
        config.setGetGeneratedKeys(false);
        Sqlite sqlite = new Sqlite(config.createConnection("jdbc:sqlite:" + directory.resolve("events.db")));
        // Holding the file lock spares each statement its system calls.
        sqlite.execute("PRAGMA locking_mode = EXCLUSIVE");
        sqlite.execute("PRAGMA journal_mode = WAL");
        sqlite.execute("PRAGMA synchronous = " + (durable ? "FULL" : "OFF"));
        sqlite.execute("PRAGMA mmap_size = " + (2L << 30));
        return sqlite;
    }

    public PreparedStatement prepare(String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Empties the WAL into the database, and has all later reads share one transaction. */
    public void prepareForReads() throws SQLException {
        connection.setAutoCommit(true);
        execute("PRAGMA wal_checkpoint(TRUNCATE)");
        connection.setAutoCommit(false);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
