package dev.silt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ImportCommandTest extends CommandFixture {
    @Test
    void readsStandardInputAndPrintsTheSchema() {
        in = input("name,count\na,1\nb,2\n");

        assertThat(silt("import DIR s - --type count=short").lines())
                .startsWith("Imported 2 rows into s, from offset 0.")
                .anyMatch(line -> line.matches(" +count\\W+short"));
    }

    @Test
    void optionsSettleWhatAFileLeavesOpen() {
        in = input("01/02/2026|1,234|\u00e9\n");

        silt("import DIR s - --format csv --columns day,amount,name --delimiter | --decimal-mark ,"
                + " --date-order day-first --encoding iso-8859-1");

        assertThat(silt("read DIR s").lines())
                .containsExactly("{\"day\":\"2026-02-01\",\"amount\":1.234,\"name\":\"\u00c3\u00a9\"}");
    }

    @Test
    void aBadRowIsNamedAndLeavesNoLogBehind() {
        in = input("count\n1\nmany\n");

        silt("import DIR s - --type count=long").failsWith(1, "line 3");

        assertThat(log).doesNotExist();
    }

    @Test
    void aFailedImportLeavesNoLogAndNoParentsBehind() {
        Path top = log;
        log = top.resolve("below/log");

        silt("import DIR s absent.csv").failsWith(1, "There is no file absent.csv");

        assertThat(top).doesNotExist();
        assertThat(top.getParent()).exists();
    }

    @Test
    void aFailedImportLeavesAnEmptyDirectoryEmpty() throws IOException {
        Files.createDirectory(log);

        silt("import DIR s absent.csv").failsWith(1, "There is no file");

        assertThat(log).isEmptyDirectory();
    }

    @Test
    void aFailedImportKeepsALogThatWasThere() {
        write("other", stream -> stream.append(bytes("kept")));

        silt("import DIR s absent.csv").failsWith(1, "There is no file");

        assertThat(entries("other")).containsExactly("kept");
    }

    @Test
    void badOptionsSayWhatIsExpected() {
        silt("import DIR s - --type a=number").failsWith(2, "COL=TYPE", "decimal");
        silt("import DIR s - --encoding klingon").failsWith(2, "windows-1252");
        silt("import DIR s - --delimiter ab").failsWith(2, "one character");
        silt("import DIR s - --decimal-mark ;").failsWith(2, "a point or a comma");
        silt("import DIR s - --date-order dmy").failsWith(2, "day-first or month-first");
        assertThat(log).doesNotExist();
    }
}
