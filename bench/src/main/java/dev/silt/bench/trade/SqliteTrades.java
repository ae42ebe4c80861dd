package dev.silt.bench.trade;

import dev.silt.bench.subject.Sqlite;
import dev.silt.bench.trade.Trade.Side;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A SQLite table with a column for each field and the id as rowid, filled in one transaction. */
final class SqliteTrades implements TradeStore {
    private final Sqlite sqlite;
    private final PreparedStatement insert;
    private final PreparedStatement selectAll;

    SqliteTrades(Path directory) throws SQLException {
        sqlite = Sqlite.open(directory, false);
        sqlite.execute("CREATE TABLE trades "
                + "(id INTEGER PRIMARY KEY, timeMicros INT, quantity INT, price REAL, symbol TEXT, side INT)");
        insert = sqlite.prepare("INSERT INTO trades VALUES (?, ?, ?, ?, ?, ?)");
        selectAll = sqlite.prepare("SELECT * FROM trades ORDER BY id");
        sqlite.connection().setAutoCommit(false);
    }

    @Override
    public void append(Trade trade) throws SQLException {
        insert.setLong(1, trade.id());
        insert.setLong(2, trade.timeMicros());
        insert.setInt(3, trade.quantity());
        insert.setDouble(4, trade.price());
        insert.setString(5, trade.symbol());
        insert.setInt(6, trade.side().code());
        insert.executeUpdate();
    }

    @Override
    public void seal() throws SQLException {
        sqlite.prepareForReads();
    }

    @Override
    public void replay(TradeTally tally) throws SQLException {
        try (ResultSet row = selectAll.executeQuery()) {
            while (row.next()) {
                tally.accept(new Trade(
                        row.getLong(1),
                        row.getLong(2),
                        row.getInt(3),
                        row.getDouble(4),
                        row.getString(5),
                        Side.of(row.getInt(6))));
            }
        }
    }

    @Override
    public void close() throws SQLException {
        sqlite.close();
    }
}
