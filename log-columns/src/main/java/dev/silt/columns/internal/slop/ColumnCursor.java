package dev.silt.columns.internal.slop;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one block of a column loaded, from whichever page holds the row asked for. For one thread. */
public final class ColumnCursor {
    /** A block's rows within the table. */
    public record Summary(long firstRow, long endRow, Block.Range range) {}

    private final OpenTable table;
    private final String name;
    private final ColumnFormat format;
    private final Block block;
    private OpenTable.PageRows page = new OpenTable.PageRows(0, 0, 0);
    private @Nullable PageReader reader;
    private long firstRow;
    private long endRow;

    public ColumnCursor(OpenTable table, String name, ColumnFormat format) {
        this.table = table;
        this.name = name;
        this.format = format;
        block = new Block(format);
    }

    public Block block() {
        return block;
    }

    /** Makes the block hold a row of the table, and returns the row's index in it. */
    public int moveTo(long row) {
        if (row < firstRow || row >= endRow) {
            load(row);
        }
        return (int) (row - firstRow);
    }

    private void load(long row) {
        endRow = 0;
        PageReader rows = readerOf(row);
        firstRow = page.firstRow() + rows.load((int) (row - page.firstRow()), block);
        endRow = firstRow + block.rows().size();
    }

    public Summary summary(long row) {
        PageReader.Summary indexed = readerOf(row).summary((int) (row - page.firstRow()));
        if (indexed != null) {
            return new Summary(
                    page.firstRow() + indexed.firstRow(), page.firstRow() + indexed.endRow(), indexed.range());
        }
        moveTo(row);
        return new Summary(firstRow, endRow, format.hasRange() ? block.range() : Block.Range.NONE);
    }

    private PageReader readerOf(long row) {
        if (reader == null || row < page.firstRow() || row >= page.endRow()) {
            if (reader != null) {
                reader.release();
                reader = null;
            }
            page = pageOf(row);
            reader = table.reader(name, format, page);
        }
        return reader;
    }

    /** The first page that ends after the row. */
    private OpenTable.PageRows pageOf(long row) {
        List<OpenTable.PageRows> pages = table.pages();
        int low = 0;
        for (int high = pages.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (pages.get(middle).endRow() > row) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return pages.get(low);
    }
}
