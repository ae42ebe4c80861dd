package dev.silt.formats.internal.parquet;

import dev.silt.formats.FormatException;
import dev.silt.formats.internal.json.JsonValues;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives columns the types that the user asked for, in place of the file's. */
final class ChosenTypes {
    private ChosenTypes() {}

    static Struct apply(Struct columns, Map<String, Scalar> types) {
        return new Struct(columns.members().stream()
                .map(column -> retyped(column, types.get(column.name())))
                .toList());
    }

    private static Struct.Member retyped(Struct.Member column, @Nullable Scalar chosen) {
        FieldType stored = column.field().type().required();
        if (chosen == null || chosen == stored) {
            return column;
        }
        boolean isFlat = stored instanceof Scalar || stored instanceof FieldType.EnumOf;
        if (column.isRepeated() || !(isFlat || chosen == Scalar.JSON)) {
            throw new FormatException(
                    "Column '" + column.name() + "' is " + stored + ", and cannot be read as " + chosen);
        }
        Decoder decoder = column.decoder().map(chosen, value -> convert(value, column.name(), stored, chosen));
        return new Struct.Member(column.name(), decoder.optional(), false);
    }

    /** The stream checks that a number fits exactly. */
    private static Object convert(Object value, String column, FieldType stored, Scalar chosen) {
        return switch (value) {
            case Object _ when chosen == Scalar.JSON -> JsonValues.toJson(stored, value);
            case String text -> chosen.parse(text);
            case byte[] bytes when chosen == Scalar.STRING -> LeafDecoders.text(bytes, column);
            case BigDecimal number when chosen == Scalar.STRING -> number.toPlainString();
            case LocalDateTime time when chosen == Scalar.INSTANT -> time.toInstant(ZoneOffset.UTC);
            default -> chosen == Scalar.STRING ? value.toString() : value;
        };
    }
}
