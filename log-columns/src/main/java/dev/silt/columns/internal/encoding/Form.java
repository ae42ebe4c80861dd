package dev.silt.columns.internal.encoding;

/** How one block holds its values. The ordinal is stored. */
enum Form {
    NULLS,
    /** One value in every row; in a column of byte strings, one code. */
    CONSTANT,
    INTEGERS,
    CODES,
    DECIMALS,
    CORRECTED_DECIMALS,
    TEXT,
    ZSTD_TEXT;

    private static final Form[] ALL = values();

    static Form of(int ordinal) {
        return ALL[ordinal];
    }

    @SuppressWarnings("EnumOrdinal") // The order is part of the format.
    int tag() {
        return ordinal();
    }

    boolean isUniform() {
        return this == NULLS || this == CONSTANT;
    }

    boolean isText() {
        return this == TEXT || this == ZSTD_TEXT;
    }
}
