package dev.silt.bench.account;

import dev.silt.bench.account.GroupCommit.Append;
import dev.silt.bench.subject.Sqlite;
import dev.silt.stream.Versioned;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * SQLite with one table of events, whose uniqueness of key and version is the version check. All threads share one
 * connection, since a commit makes every other connection drop its cache and its mapping.
 */
final class SqliteAccounts implements AccountStore {
    private static final int BATCH_ROWS = 10_000;

    private final Sqlite sqlite;
    private final PreparedStatement select;
    private final PreparedStatement insert;
    private final GroupCommit commits;
    private long nextOffset;

    SqliteAccounts(Path directory) throws SQLException {
        sqlite = Sqlite.open(directory, true);
        sqlite.execute("PRAGMA cache_size = -262144");
        sqlite.execute("PRAGMA wal_autocheckpoint = 10000");
        sqlite.prepareForReads();
        select = sqlite.prepare("SELECT event FROM events WHERE key = ? ORDER BY version");
        insert = sqlite.prepare("INSERT INTO events VALUES (?, ?, ?, ?) ON CONFLICT (key, version) DO NOTHING");
        nextOffset = endOffset();
        commits = new GroupCommit(this::commit);
    }

    /** The rows lie in the order of their offsets, as in a log. */
    static void buildByOffset(Path directory, History history) throws SQLException {
        try (Sqlite sqlite = openToBuild(directory)) {
            createFilled(sqlite, "events", history);
            sqlite.execute("CREATE UNIQUE INDEX by_key ON events (key, version)");
        }
    }

    /** The rows of a key lie together, and reading in the order of offsets goes through an index. */
    static void buildByKey(Path directory, History history) throws SQLException {
        try (Sqlite sqlite = openToBuild(directory)) {
            createFilled(sqlite, "temp.unsorted", history);
            sqlite.execute("CREATE TABLE events (position INT, key TEXT, version INT, event BLOB, "
                    + "PRIMARY KEY (key, version)) WITHOUT ROWID");
            sqlite.execute("INSERT INTO events SELECT * FROM unsorted ORDER BY key, version");
            sqlite.execute("CREATE UNIQUE INDEX by_position ON events (position)");
        }
    }

    private static Sqlite openToBuild(Path directory) throws SQLException {
        Sqlite sqlite = Sqlite.open(directory, false);
        sqlite.execute("PRAGMA journal_mode = OFF");
        sqlite.execute("PRAGMA threads = 2");
        return sqlite;
    }

    private static void createFilled(Sqlite sqlite, String table, History history) throws SQLException {
        sqlite.execute("CREATE TABLE " + table + " (position INTEGER PRIMARY KEY, key TEXT, version INT, event BLOB)");
        sqlite.connection().setAutoCommit(false);
        try (PreparedStatement insert = sqlite.prepare("INSERT INTO " + table + " VALUES (?, ?, ?, ?)")) {
            history.forEach((offset, account, version) -> {
                AccountEvent event = AccountEvent.of(account, version);
                bind(insert, offset, new Append(History.key(account), version, event));
                insert.addBatch();
                if (offset % BATCH_ROWS == 0) {
                    insert.executeBatch();
                }
            });
            insert.executeBatch();
        }
        sqlite.connection().setAutoCommit(true);
    }

    private static void bind(PreparedStatement insert, long offset, Append append) throws SQLException {
        insert.setLong(1, offset);
        insert.setString(2, append.key());
        insert.setLong(3, append.version());
        insert.setBytes(4, EventBytes.encode(append.event()));
    }

    @Override
    public synchronized Versioned<Long> load(String key) throws SQLException {
        long balance = 0;
        long version = 0;
        select.setString(1, key);
        try (ResultSet rows = select.executeQuery()) {
            for (; rows.next(); version++) {
                balance = EventBytes.decode(rows.getBytes(1)).applyTo(balance);
            }
        }
        return new Versioned<>(balance, version);
    }

    @Override
    public boolean append(String key, long loadedVersion, AccountEvent event) {
        return commits.append(key, loadedVersion, event);
    }

    private synchronized boolean[] commit(List<Append> group) throws SQLException {
        boolean[] stored = new boolean[group.size()];
        for (int i = 0; i < stored.length; i++) {
            bind(insert, nextOffset, group.get(i));
            stored[i] = insert.executeUpdate() == 1;
            nextOffset += stored[i] ? 1 : 0;
        }
        sqlite.connection().commit();
        return stored;
    }

    @Override
    public synchronized long endOffset() throws SQLException {
        try (PreparedStatement query = sqlite.prepare("SELECT max(position) + 1 FROM events");
                ResultSet row = query.executeQuery()) {
            row.next();
            return row.getLong(1);
        }
    }

    @Override
    public void close() {
        commits.close();
        try {
            sqlite.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
