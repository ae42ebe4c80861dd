package dev.silt.columns.internal.slop;

import org.jspecify.annotations.Nullable;

/** One column of a {@link NewTable}. It gathers checked values into blocks. */
public final class ColumnDraft {
    private final NewTable table;
    private final String name;
    private final String stem;
    private final ColumnFormat format;
    private final Block block;
    private @Nullable PageWriter page;
    private long rows;

    ColumnDraft(NewTable table, String name, String stem, ColumnFormat format) {
        this.table = table;
        this.name = name;
        this.stem = stem;
        this.format = format;
        block = new Block(format);
    }

    public long rows() {
        return rows;
    }

    Manifest.Entry entry() {
        return new Manifest.Entry(stem, format.type().name(), format.nullable(), name);
    }

    /** Throws unless so many more rows can be added. */
    public void requireRoom(int count) {
        table.requireRoom(rows + count);
    }

    /** Adds a null, or what a {@link ValueCodec} gave. */
    public void add(@Nullable Object stored) {
        prepare();
        block.add(stored);
        rows++;
    }

    public void addNumber(long number) {
        prepare();
        block.numbers.add(number);
        rows++;
    }

    public void addNumbers(Object array, int count) {
        requireRoom(count);
        for (int done = 0; done < count; ) {
            prepare();
            int at = block.numbers.size();
            int step = Math.min(count - done, Block.MAX_ROWS - at);
            block.numbers.extend(step);
            PrimitiveArrays.fromArray(array, done, block.numbers(), at, step);
            done += step;
            rows += step;
        }
    }

    /** A full block waits for the next row, because the last block of a page is written differently. */
    private void prepare() {
        requireRoom(1);
        if (block.isFull()) {
            table.change(() -> flush(false));
        }
    }

    void flush(boolean endOfPage) {
        PageWriter out = page != null ? page : table.pageWriter(stem, format);
        out.write(block, endOfPage);
        block.clear();
        page = endOfPage ? null : out;
    }
}
