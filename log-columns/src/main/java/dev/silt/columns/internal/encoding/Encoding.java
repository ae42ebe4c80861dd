package dev.silt.columns.internal.encoding;

import java.util.Locale;

/** What a column's first blocks called for. It names the file; each block says for itself how it is stored. */
public enum Encoding {
    CONSTANT,
    PACKED,
    DELTA,
    RUNS,
    DECIMAL,
    DICTIONARY,
    PLAIN,
    ZSTD;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
