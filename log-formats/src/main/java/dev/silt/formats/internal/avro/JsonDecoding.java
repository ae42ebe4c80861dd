package dev.silt.formats.internal.avro;

import dev.silt.formats.internal.json.JsonValues;
import dev.silt.schema.Scalar;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads a value that has no fixed shape, a union's or a recursive record's, as JSON text. */
final class JsonDecoding implements Decoding.Read {
    private static final int MAX_DEPTH = 400;
    private static final int MAX_CHARS = 16 << 20;

    private final Schema root;
    private final IdentityHashMap<Schema, Decoding> scalars = new IdentityHashMap<>();
    private final StringBuilder json = new StringBuilder();

    JsonDecoding(Schema root) {
        this.root = root;
    }

    @Override
    public @Nullable Object from(AvroInput in) throws IOException {
        json.setLength(0);
        append(root, in, 0);
        String text = json.toString();
        return text.equals("null") ? null : text;
    }

    private void append(Schema schema, AvroInput in, int depth) throws IOException {
        if (depth > MAX_DEPTH || json.length() > MAX_CHARS) {
            throw new IllegalArgumentException(
                    "A value that is kept as JSON is over the limit of " + MAX_DEPTH + " levels or 16 MiB");
        }
        switch (schema.getType()) {
            case UNION -> appendBranch(schema, in.oneOf(schema.getTypes()), in, depth);
            case ARRAY ->
                enclose(
                        '[',
                        ']',
                        () -> in.forEach(() -> {
                            append(schema.getElementType(), in, depth + 1);
                            json.append(',');
                        }));
            case MAP ->
                enclose('{', '}', () -> in.forEach(() -> property(in.text(), schema.getValueType(), in, depth)));
            case RECORD ->
                enclose('{', '}', () -> {
                    for (Schema.Field field : schema.getFields()) {
                        property(AvroNames.of(field), field.schema(), in, depth);
                    }
                });
            default -> {
                Decoding scalar = scalars.computeIfAbsent(schema, _ -> ScalarDecodings.of(schema, _ -> {}));
                json.append(JsonValues.toJson(scalar.type(), scalar.read().from(in)));
            }
        }
    }

    /** A value is wrapped in its branch's name unless JSON alone tells the branch. */
    private void appendBranch(Schema union, Schema branch, AvroInput in, int depth) throws IOException {
        List<Schema> branches = Decodings.withoutNull(union);
        if (branch.isNullable() || branches.size() == 1 || branches.stream().allMatch(JsonDecoding::speaksForItself)) {
            append(branch, in, depth);
        } else {
            enclose('{', '}', () -> property(branch.getFullName(), branch, in, depth));
        }
    }

    private static boolean speaksForItself(Schema branch) {
        return switch (branch.getType()) {
            case RECORD, ENUM, FIXED, BYTES -> false;
            default -> branch.getLogicalType() == null;
        };
    }

    private void property(String name, Schema schema, AvroInput in, int depth) throws IOException {
        json.append(JsonValues.toJson(Scalar.STRING, name)).append(':');
        append(schema, in, depth + 1);
        json.append(',');
    }

    private void enclose(char open, char close, AvroInput.Item members) throws IOException {
        json.append(open);
        members.read();
        if (json.charAt(json.length() - 1) == ',') {
            json.setLength(json.length() - 1);
        }
        json.append(close);
    }
}
