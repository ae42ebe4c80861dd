package dev.silt.query.oracle;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The oracle, with {@link RandomEvents} as its table {@code t}. */
final class DuckDb implements AutoCloseable {
    /** Every integer is a bigint, since Silt calculates in 64 bits. */
    private static final String COLUMNS = """
            _offset bigint, _timestamp timestamptz, _key text, _version bigint, _type text, seq bigint, big bigint,
            qty bigint, small bigint, rising double, wild double, city text, note text, tier text, paid boolean,
            born date, seen timestamp, sent timestamptz, fee bigint, rare bigint, price double, amount decimal(18, 3),
            noise double, ratio float""";

    private final Connection connection;

    DuckDb(List<Map<String, Object>> table, Path scratch) throws SQLException, IOException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", "1");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        Files.write(
                scratch,
                table.stream()
                        .map(row -> row.values().stream().map(DuckDb::cell).collect(joining(",")))
                        .toList());
        try (Statement statement = connection.createStatement()) {
            statement.execute("set TimeZone = 'UTC'");
            statement.execute("create table t (" + COLUMNS + ")");
            statement.execute("copy t from '" + scratch.toString().replace("'", "''")
                    + "' (format csv, auto_detect false, header false, allow_quoted_nulls false)");
        }
    }

    private static String cell(Object value) {
        return switch (value) {
            case null -> "";
            case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
            default -> "\"" + value + "\"";
        };
    }

    List<List<Object>> query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<Object>> rows = new ArrayList<>();
            List<Boolean> isLocalTime = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                isLocalTime.add(result.getMetaData().getColumnTypeName(column).equals("TIMESTAMP"));
            }
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 0; i < isLocalTime.size(); i++) {
                    row.add(
                            isLocalTime.get(i)
                                    ? result.getObject(i + 1, LocalDateTime.class)
                                    : result.getObject(i + 1));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
