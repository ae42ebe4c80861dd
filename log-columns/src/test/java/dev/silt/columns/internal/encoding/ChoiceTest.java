package dev.silt.columns.internal.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.columns.internal.BlockReader;
import dev.silt.columns.internal.ColumnLayout;
import dev.silt.columns.internal.StoredTable;
import dev.silt.columns.internal.vector.BytesVector;
import dev.silt.columns.internal.vector.NumberVector;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which encoding a column gets, and what it then costs. */
class ChoiceTest {
    private static final int ROWS = 50_000;

    private final Random random = new Random(1);

    @TempDir
    private Path directory;

    private StoredTable table;

    @AfterEach
    void close() {
        table.close();
    }

    @Test
    void smallIntegersWithOutliersArePackedToTheirBulk() {
        write(ValueKind.INTEGER, row -> row % 200 == 7 ? -1_000_000L * row - 1 : 5000L + random.nextInt(256));
        assertStored("s64+packed", 8.6);
    }

    @Test
    void evenTimesAreDeltas() {
        write(ValueKind.INTEGER, row -> 1_700_000_000L + 300L * row);
        assertStored("s64+delta", 0.2);
    }

    @Test
    void longRunsAreStoredOnce() {
        write(ValueKind.INTEGER, row -> Long.reverse(row / 300));
        assertStored("s64+runs", 0.5);
    }

    @Test
    void fewFarApartNumbersAreCoded() {
        write(ValueKind.DOUBLE, _ -> bits(Math.sqrt(random.nextInt(16))));
        assertStored("fp64+dictionary", 4.2);
    }

    @Test
    void pricesKeepOneExponentAndCanBeReadAsDigits() {
        List<Object> cents = Cells.generate(ROWS, row -> row % 100 == 0 ? null : (long) random.nextInt(1 << 16));
        write(ValueKind.DOUBLE, row -> cents.get(row) instanceof Long amount ? bits(amount / 100.0) : null);
        assertStored("fp64+decimal", 16.4);

        EncodedReader reader = EncodedReader.open(table, table.column("c"));
        NumberVector digits = new NumberVector();
        for (int from = 0; from < ROWS; from += 512) {
            int to = Math.min(from + 512, ROWS);
            assertThat(reader.readDigits(from, to, digits)).isEqualTo(2);
            assertThat(Cells.of(digits)).isEqualTo(cents.subList(from, to));
        }
        assertThat(reader.readDigits(1000, 1100, digits)).isEqualTo(-1);
    }

    @Test
    void rangeOfDoublesHasNanGreatest() {
        double[] values = {1.5, -Double.NaN, -2.5, Double.POSITIVE_INFINITY, -0.0};
        write(ValueKind.DOUBLE, row -> bits(values[row % values.length]));

        assertThat(ValueKind.doubleOfKey(table.column("c").min())).isEqualTo(-2.5);
        assertThat(ValueKind.doubleOfKey(table.column("c").max())).isNaN();
    }

    @ParameterizedTest
    @EnumSource
    void constantColumnIsOneBlock(ValueKind kind) {
        write(kind, _ -> kind == ValueKind.BYTES ? "same" : Long.valueOf(7));
        assertStored(kind.label + "+constant", 0.01);
        assertThat(table.column("c").blocks()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void columnOfNullsIsOneBlockWithAnEmptyRange(ValueKind kind) {
        write(kind, _ -> null);
        assertStored(kind.label + "+constant", 0.01);
        assertThat(table.column("c").blocks()).isOne();
        assertThat(table.column("c").min()).isGreaterThan(table.column("c").max());
    }

    @Test
    void sparseColumnStoresOnlyItsValues() {
        write(ValueKind.INTEGER, row -> row % 100 == 0 ? random.nextLong() : null);
        assertStored("s64+packed", 1);
    }

    @Test
    void tenThousandKeysAreReadAsCodesOfOneSharedDictionary() {
        write(ValueKind.BYTES, _ -> "account-" + random.nextInt(10_000));
        assertStored("s8[]+dictionary", 20);

        BytesVector first = new BytesVector();
        BytesVector last = new BytesVector();
        EncodedReader.open(table, table.column("c")).read(0, ROWS, first);
        EncodedReader.open(table, table.column("c")).read(ROWS - 1, ROWS, last);
        assertThat(first.dictionary()).isNotNull().isSameAs(last.dictionary());
    }

    @Test
    void distinctTextIsCompressed() {
        write(ValueKind.BYTES, row -> "the message with the number " + row);
        assertStored("s8[]+zstd", 24);
    }

    @Test
    void textThatOverflowsItsDictionaryIsCompressedAndThenCodedAgain() {
        write(ValueKind.BYTES, row -> "the message with the number " + (row < 10_000 || row > 45_000 ? row % 4 : row));
        assertStored("s8[]+dictionary", 16);

        BytesVector last = new BytesVector();
        EncodedReader.open(table, table.column("c")).read(47_000, ROWS, last);
        assertThat(last.dictionary()).isNotNull();
    }

    @Test
    void numbersThatOverflowTheirDictionaryFindAnotherEncoding() {
        write(ValueKind.INTEGER, row -> row < 10_000 ? 1L << (20 * random.nextInt(4)) : row);
        assertStored("s64+dictionary", 1);
    }

    @Test
    void valueOfManyMegabytesHasABlockOfItsOwn() {
        write(ValueKind.BYTES, row -> row == 20_000 ? "large".repeat(1 << 20) : "small");
        BlockReader blocks = table.blocks(table.column("c"));
        blocks.locate(20_000);

        assertThat(blocks.endRow() - blocks.firstRow()).isOne();
    }

    private void write(ValueKind kind, IntFunction<Object> cell) {
        List<Object> cells = Cells.generate(ROWS, cell);
        table = Cells.table(directory.resolve("t"), ROWS, draft -> Cells.write(draft, "c", kind, cells));
        assertThat(Cells.read(table, "c", 0, ROWS).equals(cells)).isTrue();
    }

    private void assertStored(String type, double maxBitsPerRow) {
        ColumnLayout column = table.column("c");
        assertThat(column.values()).hasToString("c.0.dat." + type + ".bin");
        assertThat(type).endsWith(EncodedReader.describe(column));
        assertThat(8.0 * EncodedReader.storedBytes(table, column) / ROWS).isLessThan(maxBitsPerRow);
    }

    private static Long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }
}
