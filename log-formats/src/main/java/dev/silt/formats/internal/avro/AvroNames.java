package dev.silt.formats.internal.avro;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** Makes names legal in Avro, and keeps in properties of the schema what an import needs to restore. */
final class AvroNames {
    /** On a field: its own name. */
    static final String NAME = "silt.name";

    /** On an enum: its own constants. */
    static final String SYMBOLS = "silt.symbols";

    /** On an int, a long or a string: the scalar that it stands for. */
    static final String TYPE = "silt.type";

    private static final Pattern ILLEGAL = Pattern.compile("[^A-Za-z0-9_]|^(?=[0-9])|^\\z");

    private AvroNames() {}

    /** Distinct names, of which those that were legal are unchanged. */
    static List<String> legal(List<String> names) {
        Set<String> taken = new HashSet<>(names);
        List<String> legal = new ArrayList<>();
        for (String name : names) {
            String stem = ILLEGAL.matcher(name).replaceAll("_");
            String free = stem;
            for (int n = 2; !stem.equals(name) && !taken.add(free); n++) {
                free = stem + "_" + n;
            }
            legal.add(free);
        }
        return legal;
    }

    static String of(Schema.Field field) {
        return Objects.requireNonNullElse(field.getProp(NAME), field.name());
    }

    static List<String> constants(Schema type) {
        List<String> symbols = type.getEnumSymbols();
        return type.getObjectProp(SYMBOLS) instanceof List<?> own && own.size() == symbols.size()
                ? own.stream().map(String::valueOf).toList()
                : symbols;
    }
}
