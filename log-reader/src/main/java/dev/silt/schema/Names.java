package dev.silt.schema;

import dev.silt.storage.internal.Utf8;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Any text can name a field, an event type or a constant. */
final class Names {
    private static final int MAX_LENGTH = 1000;

    private Names() {}

    static Stream<String> all(String name, List<String> aliases) {
        return Stream.concat(Stream.of(name), aliases.stream());
    }

    static void requireDistinct(String what, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> {
            if (name.length() > MAX_LENGTH) {
                throw new SchemaException("The name of " + what + " '" + name.substring(0, 40)
                        + "...' is over the limit of " + MAX_LENGTH + " characters");
            }
            if (!Utf8.isWellFormed(name)) {
                throw new SchemaException("The name of " + what + " '" + name + "' has an unpaired surrogate");
            }
            if (!seen.add(name)) {
                throw new SchemaException("More than one " + what + " has the name or alias '" + name + "'");
            }
        });
    }
}
