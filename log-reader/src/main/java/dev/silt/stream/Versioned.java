package dev.silt.stream;

/** A state, and the version of its key that it is the fold up to. */
public record Versioned<S>(S state, long version) {}
