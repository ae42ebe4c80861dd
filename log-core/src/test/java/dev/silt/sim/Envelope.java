package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import dev.silt.stream.Entry;
import dev.silt.stream.Event;

/** How a typed stream holds the model's entries. Each version of the schema replaces the field for their length. */
final class Envelope {
    private static final String DATA = "data";
    private static final String LENGTH = "length";

    private Envelope() {}

    static Schema schema(int version) {
        return Schema.builder()
                .field(DATA, Scalar.BYTES)
                .field(LENGTH + version, FieldType.optional(Scalar.INT))
                .build();
    }

    static int versionOf(Schema schema) {
        return Integer.parseInt(lengthField(schema).substring(LENGTH.length()));
    }

    static Row wrap(Entry entry, Schema schema) {
        return Row.of(DATA, entry.data(), lengthField(schema), entry.data().length);
    }

    static Entry unwrap(Event<Row> event) {
        byte[] data = event.value().get(DATA, byte[].class);
        Object length = event.value().get(1);
        require(length == null || length.equals(data.length), "%s has a wrong length", event);
        return new Entry(
                event.offset(),
                event.timestampMicros(),
                data,
                event.metadata(),
                event.key().orElse(null),
                event.version());
    }

    private static String lengthField(Schema schema) {
        return schema.types().getFirst().fields().getLast().name();
    }
}
