package dev.silt.columns.internal.slop;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one value lies in a column's files. */
public record SlopType(Framing framing, Element element, ByteOrder order) {
    /** What a value is made of, and so how its end is found. */
    public enum Framing {
        NUMBER,
        ARRAY,
        STRING,
        CUSTOM,
        CSTRING,
        LINE,
        ENUM
    }

    private static final Set<Element> ARRAY_ELEMENTS =
            EnumSet.of(Element.S8, Element.S32, Element.S64, Element.FP32, Element.FP64);

    private static final Map<String, SlopType> BY_NAME = byName();

    public static SlopType of(Framing framing, Element element) {
        return new SlopType(framing, element, ByteOrder.LITTLE_ENDIAN);
    }

    public static SlopType of(Framing framing) {
        return of(framing, Element.S8);
    }

    static @Nullable SlopType named(String name) {
        return BY_NAME.get(name);
    }

    private static Map<String, SlopType> byName() {
        List<SlopType> types = new ArrayList<>();
        Stream.of(Element.values()).forEach(element -> types.add(of(Framing.NUMBER, element)));
        ARRAY_ELEMENTS.forEach(element -> types.add(of(Framing.ARRAY, element)));
        Stream.of(Framing.values()).forEach(framing -> types.add(of(framing)));
        return types.stream()
                .flatMap(type -> Stream.of(type, type.bigEndian()))
                .distinct()
                .collect(Collectors.toUnmodifiableMap(SlopType::name, type -> type));
    }

    public SlopType bigEndian() {
        return element.width > 1 ? new SlopType(framing, element, ByteOrder.BIG_ENDIAN) : this;
    }

    public boolean isNumber() {
        return framing == Framing.NUMBER;
    }

    boolean hasLengths() {
        return framing == Framing.ARRAY || framing == Framing.STRING || framing == Framing.CUSTOM;
    }

    /** The byte that ends a {@code CSTRING} or a {@code LINE}. */
    byte terminator() {
        return (byte) (framing == Framing.LINE ? '\n' : 0);
    }

    public String name() {
        String suffix = element.width <= 1 ? "" : order.equals(ByteOrder.BIG_ENDIAN) ? "be" : "le";
        String number = element.name().toLowerCase(Locale.ROOT) + suffix;
        return switch (framing) {
            case NUMBER -> number;
            case ARRAY -> number + "[]";
            case STRING -> "string";
            case CUSTOM -> "s8[]+custom";
            case CSTRING -> "s8+cstr+UTF-8";
            case LINE -> "s8[]+txt+UTF-8";
            case ENUM -> "enum";
        };
    }

    String nameInFiles() {
        return framing == Framing.STRING ? "s8[]" : framing == Framing.ENUM ? "varint" : name();
    }

    /** Slop's files do not tell text from bytes, so either is read as the other. */
    public boolean canRead(SlopType stored) {
        return nameInFiles().equals(stored.nameInFiles()) && isNumber() == stored.isNumber();
    }
}
