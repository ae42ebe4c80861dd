package dev.silt.typed.internal;

import dev.silt.columns.internal.encoding.ValueKind;
import java.util.List;
import java.util.Locale;

/** What an entry may have beside its timestamp and its content. Each is a column only in segments that have it. */
public enum Extra {
    METADATA,
    KEY,
    VERSION,
    /** On the first entry of an append that has one: the number of its entries as a varint, and then the id. */
    ID;

    public static final List<Extra> ALL = List.of(values());

    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    ValueKind kind() {
        return this == VERSION ? ValueKind.INTEGER : ValueKind.BYTES;
    }
}
