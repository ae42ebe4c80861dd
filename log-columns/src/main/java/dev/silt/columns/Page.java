package dev.silt.columns;

/** A set of a table's files, which holds the rows from {@code firstRow} up to but not including {@code endRow}. */
public record Page(int number, long firstRow, long endRow) {}
