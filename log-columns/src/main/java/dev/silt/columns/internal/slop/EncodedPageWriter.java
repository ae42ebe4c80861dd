package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.TableDraft;
import dev.silt.columns.internal.encoding.EncodedWriter;
import dev.silt.columns.internal.encoding.ValueKind;

/** Writes a page of a column in the encoding that suits its values. */
final class EncodedPageWriter implements PageWriter {
    private final EncodedWriter out;

    EncodedPageWriter(TableDraft table, ColumnFormat format, String stem, int page) {
        ValueKind kind = format.type().isNumber() ? format.type().element().kind() : ValueKind.BYTES;
        out = EncodedWriter.create(table, stem, page, kind, true);
    }

    @Override
    public void write(Block block, boolean last) {
        out.write(block.rows());
        if (last) {
            out.finish();
        }
    }
}
