package dev.silt.formats.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;

import dev.silt.schema.Scalar;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a scalar column are stored.
 *
 * @param length of a fixed-length array; otherwise 0
 * @param encode gives the boxed primitive or the {@link Binary} that is stored for a value
 * @param hint see {@link Hints}
 * @param note what the user should know, to follow the column's name
 */
record Form(
        PrimitiveTypeName physical,
        int length,
        @Nullable LogicalTypeAnnotation logical,
        UnaryOperator<Object> encode,
        @Nullable String hint,
        @Nullable String note) {
    static final Form TEXT = of(
            BINARY,
            stringType(),
            value -> Binary.fromConstantByteArray(value.toString().getBytes(UTF_8)));

    static Form of(PrimitiveTypeName physical, @Nullable LogicalTypeAnnotation logical, UnaryOperator<Object> encode) {
        return new Form(physical, 0, logical, encode, null, null);
    }

    static Form plain(PrimitiveTypeName physical) {
        return of(physical, null, value -> value);
    }

    static Form fixed(int length, LogicalTypeAnnotation logical, Function<Object, byte[]> encode) {
        return new Form(
                FIXED_LEN_BYTE_ARRAY,
                length,
                logical,
                value -> Binary.fromConstantByteArray(encode.apply(value)),
                null,
                null);
    }

    /** The form that holds any value. */
    static Form textOf(Scalar type, String reason) {
        return TEXT.withHint(Hints.text(type)).withNote(reason + ", and is written as text.");
    }

    Form withHint(String newHint) {
        return new Form(physical, length, logical, encode, newHint, note);
    }

    Form withNote(String newNote) {
        return new Form(physical, length, logical, encode, hint, newNote);
    }

    Type type(String name, Repetition repetition) {
        return Types.primitive(physical, repetition).length(length).as(logical).named(name);
    }
}
