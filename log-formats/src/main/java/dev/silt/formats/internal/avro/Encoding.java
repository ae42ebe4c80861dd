package dev.silt.formats.internal.avro;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * The Avro schema that a type becomes, and how to write a value of it.
 *
 * @param present writes a value that is not null
 */
record Encoding(Schema schema, Write present) {
    interface Write {
        void to(Encoder out, Object value) throws IOException;
    }

    Encoding optional() {
        return new Encoding(Schema.createUnion(Schema.create(Schema.Type.NULL), schema), present);
    }

    void write(Encoder out, @Nullable Object value) throws IOException {
        if (schema.isUnion()) {
            out.writeIndex(value == null ? 0 : 1);
        }
        if (value != null) {
            present.to(out, value);
        }
    }
}
