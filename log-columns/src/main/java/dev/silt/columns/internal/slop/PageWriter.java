package dev.silt.columns.internal.slop;

/** Writes one column of one page. */
interface PageWriter {
    /** Only the last block may be empty. */
    void write(Block block, boolean last);
}
