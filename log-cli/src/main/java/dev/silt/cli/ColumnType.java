package dev.silt.cli;

import dev.silt.schema.Scalar;
import java.util.Arrays;

/** A {@code COL=TYPE} argument. A column's name may itself hold an equals sign. */
record ColumnType(String column, Scalar type) {
    static ColumnType parse(String text) {
        int sign = text.lastIndexOf('=');
        return Arrays.stream(Scalar.values())
                .filter(type -> sign > 0 && type.toString().equalsIgnoreCase(text.substring(sign + 1)))
                .findFirst()
                .map(type -> new ColumnType(text.substring(0, sign), type))
                .orElseThrow(() -> Arguments.expected(
                        "COL=TYPE, with one of the types " + Arrays.toString(Scalar.values()), text));
    }
}
