package dev.silt.formats.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.EventLog;
import dev.silt.files.Export;
import dev.silt.files.Import;
import dev.silt.schema.Row;
import dev.silt.schema.Schema;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A log in a temporary directory, and DuckDB beside it. */
abstract class Workbench {
    @TempDir
    Path directory;

    EventLog log;
    private int streams;

    @BeforeEach
    void open() {
        log = EventLog.open(directory.resolve("log"));
    }

    @AfterEach
    void close() {
        log.close();
    }

    Path file() {
        return directory.resolve("table.parquet");
    }

    /** Writes the rows to {@link #file}, and returns the notes. */
    List<String> export(Schema schema, List<Row> rows) {
        String name = "out" + streams++;
        log.stream(name, schema).appendAll(rows);
        return Export.of(log.stream(name)).overwrite().to(file()).notes();
    }

    List<Row> imported() {
        return imported(Import.from(file()));
    }

    List<Row> imported(Import from) {
        String name = "in" + streams++;
        from.into(log, name);
        List<Row> rows = new ArrayList<>();
        log.stream(name).rows().replay(0, row -> rows.add(row.withType("")));
        return rows;
    }

    /** Runs SQL, in which FILE stands for {@link #file}, and returns the first row of its result as text. */
    List<String> duck(String sql) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
                Statement statement = connection.createStatement()) {
            List<String> cells = new ArrayList<>();
            if (statement.execute(sql.replace("FILE", quoted(file())))) {
                ResultSet result = statement.getResultSet();
                assertThat(result.next()).isTrue();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    cells.add(result.getString(i));
                }
            }
            return cells;
        }
    }

    static String quoted(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
