package dev.silt.bench.subject;

import dev.silt.bench.data.Payloads;
import dev.silt.bench.data.Tally;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** SQLite in WAL mode, with the offset as rowid. It has no checksums on its pages, and JDBC copies each value out. */
final class SqliteStore implements Store {
    private final Sqlite sqlite;
    private final PreparedStatement insert;
    private final PreparedStatement selectOne;
    private final PreparedStatement selectAll;
    private long nextOffset;

    SqliteStore(Path directory, Use use) throws SQLException {
        sqlite = Sqlite.open(directory, use.durable());
        sqlite.execute("CREATE TABLE events (id INTEGER PRIMARY KEY, data BLOB)");
        insert = sqlite.prepare("INSERT INTO events VALUES (?, ?)");
        selectOne = sqlite.prepare("SELECT data FROM events WHERE id = ?");
        selectAll = sqlite.prepare("SELECT data FROM events ORDER BY id");
    }

    /** SQLite admits one writer at a time, and a monitor queues them more cheaply than its busy handler. */
    @Override
    public synchronized void append(byte[] entry) throws SQLException {
        bind(entry).executeUpdate();
    }

    @Override
    public void appendBatch(Payloads.Cursor payloads, int count) throws SQLException {
        sqlite.connection().setAutoCommit(false);
        for (int i = 0; i < count; i++) {
            bind(payloads.next()).addBatch();
        }
        insert.executeBatch();
        sqlite.connection().setAutoCommit(true);
    }

    private PreparedStatement bind(byte[] entry) throws SQLException {
        insert.setLong(1, nextOffset++);
        insert.setBytes(2, entry);
        return insert;
    }

    @Override
    public void seal() throws SQLException {
        sqlite.prepareForReads();
    }

    @Override
    public void replay(Tally tally) throws SQLException {
        tally(selectAll, tally);
    }

    @Override
    public void read(long offset, Tally tally) throws SQLException {
        selectOne.setLong(1, offset);
        tally(selectOne, tally);
    }

    private static void tally(PreparedStatement query, Tally tally) throws SQLException {
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                tally.add(rows.getBytes(1));
            }
        }
    }

    @Override
    public void close() throws SQLException {
        sqlite.close();
    }
}
