package dev.silt.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.formats.FormatException;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import dev.silt.storage.internal.Utf8;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the columns of a file that has types of its own those that the user chose, where that changes no value. */
public final class ChosenTypes {
    private final List<Field> fields = new ArrayList<>();
    private final @Nullable Scalar[] chosen;

    public ChosenTypes(List<Field> own, Map<String, Scalar> types) {
        chosen = new Scalar[own.size()];
        for (Field field : own) {
            Scalar type = types.get(field.name());
            FieldType plain = field.type().required();
            if (type == null || type == plain) {
                fields.add(field);
            } else if (plain instanceof Scalar || plain instanceof FieldType.EnumOf) {
                chosen[fields.size()] = type;
                fields.add(field.withType(field.mayBeAbsent() ? FieldType.optional(type) : type));
            } else {
                throw new FormatException("Column '" + field.name() + "' is " + plain + ", and cannot become " + type);
            }
        }
    }

    public List<Field> fields() {
        return fields;
    }

    public @Nullable Object convert(int column, @Nullable Object value) {
        Scalar type = chosen[column];
        if (type == null || value == null) {
            return value;
        }
        String text = value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
        if (value instanceof byte[] bytes && !Utf8.isWellFormed(bytes)) {
            throw new IllegalArgumentException("Column '" + fields.get(column).name() + "' is not UTF-8");
        }
        Object converted = type == Scalar.BYTES ? text.getBytes(UTF_8) : type.parse(text);
        if (converted instanceof Number && !isSameNumber(text, converted.toString())) {
            throw new IllegalArgumentException("As " + type + ", " + text + " would become " + converted);
        }
        return converted;
    }

    private static boolean isSameNumber(String one, String other) {
        try {
            return new BigDecimal(one).compareTo(new BigDecimal(other)) == 0;
        } catch (NumberFormatException notFinite) {
            return one.equals(other);
        }
    }
}
