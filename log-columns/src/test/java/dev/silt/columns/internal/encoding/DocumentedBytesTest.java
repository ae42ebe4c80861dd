package dev.silt.columns.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentedBytesTest {
    @Test
    void blockOfDecimalsIsAsTheManualShowsIt(@TempDir Path directory) throws IOException {
        List<Long> cells = Stream.of(1.5, null, 2.25, 1.75, 2.0)
                .map(value -> value == null ? null : Double.doubleToRawLongBits(value))
                .toList();
        Path table = directory.resolve("t");
        Cells.table(table, cells.size(), draft -> Cells.write(draft, "c", ValueKind.DOUBLE, cells))
                .close();

        byte[] block = Files.readAllBytes(table.resolve("c.0.dat.fp64+decimal.bin"));

        assertThat(Files.readAllLines(Path.of("../docs/encodings.md")))
                .contains("    " + HexFormat.ofDelimiter(" ").formatHex(block));
    }
}
