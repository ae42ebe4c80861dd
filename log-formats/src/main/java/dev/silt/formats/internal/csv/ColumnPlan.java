package dev.silt.formats.internal.csv;

import dev.silt.schema.Scalar;
import java.util.List;

/**
 * How a column is read.
 *
 * @param isChosen whether the user gave the type
 * @param isInferred whether neither the user nor the stream has a type for it
 * @param isBlank whether it was seen to have no value, so that the first one calls for a new plan
 * @param isInDoubt whether more rows could settle how it is spelled
 */
record ColumnPlan(
        String name,
        Scalar type,
        Spelling spelling,
        boolean isChosen,
        boolean isInferred,
        boolean isBlank,
        boolean isInDoubt,
        List<String> notes) {
    CellReader newReader() {
        return new CellReader(type, spelling, isChosen);
    }
}
