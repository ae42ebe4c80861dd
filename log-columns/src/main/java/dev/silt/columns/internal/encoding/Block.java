package dev.silt.columns.internal.encoding;

import dev.silt.storage.internal.ByteSink;
import dev.silt.storage.internal.ByteSource;
import dev.silt.storage.internal.Bytes;

/**
 * A view of one stored block.
 *
 * <pre>
 * length  u32     of the whole block, so that a file can be walked without its index
 * form    u8      a {@link Form}, plus one of the flags below
 * rows    varint
 * marked  {@link RowSet}, only with a flag
 * values  as the form says
 * </pre>
 */
final class Block {
    /** The marked rows are null, and have a stand-in among the values. */
    static final int MARKS_NULLS = 0x10;

    /** Only the marked rows have a value. */
    static final int MARKS_VALUES = 0x20;

    private static final int FORM_MASK = 0x0F;

    private final ByteSource in = new ByteSource();
    private final RowSet marked = new RowSet();
    private Form form = Form.NULLS;
    private int marks;
    private int rows;
    private int valuesAt;

    static ByteSink begin(Form form, int marks, int rows) {
        ByteSink out = new ByteSink();
        out.putInt(0);
        out.putByte(form.tag() | marks);
        out.putVarint(rows);
        return out;
    }

    static void end(ByteSink block) {
        Bytes.putInt(block.array(), 0, block.size());
    }

    /** The block starts the array, which has {@link BitPacking#SLACK_BYTES} after it. */
    void view(byte[] bytes) {
        in.reset(bytes, Integer.BYTES);
        int tag = in.getByte();
        form = Form.of(tag & FORM_MASK);
        marks = tag & ~FORM_MASK;
        rows = in.getCount();
        if (marks != 0) {
            marked.read(in, rows);
        }
        valuesAt = in.position();
    }

    int length() {
        return Bytes.getInt(in.array(), 0);
    }

    Form form() {
        return form;
    }

    int rows() {
        return rows;
    }

    int marks() {
        return marks;
    }

    RowSet marked() {
        return marked;
    }

    int storedCount() {
        return marks == MARKS_VALUES ? marked.size() : rows;
    }

    /** A row's place among the stored values, or a negative number if it is null. */
    int indexOf(int row) {
        return switch (marks) {
            case MARKS_NULLS -> marked.find(row) >= 0 ? -1 : row;
            case MARKS_VALUES -> marked.find(row);
            default -> form == Form.NULLS ? -1 : row;
        };
    }

    /** How far the source from {@link #values} has been read. */
    int position() {
        return in.position();
    }

    /** A source at the start of the values. */
    ByteSource values() {
        in.reset(in.array(), valuesAt);
        return in;
    }
}
