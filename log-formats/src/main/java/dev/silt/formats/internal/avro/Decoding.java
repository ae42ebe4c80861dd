package dev.silt.formats.internal.avro;

import dev.silt.schema.FieldType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The type that an Avro schema becomes, and how to read a value of it. */
record Decoding(FieldType type, Read read) {
    interface Read {
        @Nullable
        Object from(AvroInput in) throws IOException;
    }
}
