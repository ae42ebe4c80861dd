package dev.silt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ImportCommandTest extends CommandFixture {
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
