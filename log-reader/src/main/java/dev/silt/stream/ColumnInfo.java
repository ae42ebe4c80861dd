package dev.silt.stream;

/**
 * One column of a sealed segment.
 *
 * @param name how the names of its files start
 * @param bytes the size of its files
 */
public record ColumnInfo(String name, String encoding, long bytes) {}
