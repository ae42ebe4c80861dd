package dev.silt.stream;

/**
 * How far a named consumer has come.
 *
 * @param committedOffset where it resumes
 * @param lag the entries from there to the stream's end
 */
public record ConsumerInfo(String name, long committedOffset, long lag) {}
