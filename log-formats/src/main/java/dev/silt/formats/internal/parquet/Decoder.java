package dev.silt.formats.internal.parquet;

import dev.silt.schema.FieldType;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;

/** How a part of a Parquet schema is read: its type in Silt, and a converter that passes its values to a target. */
record Decoder(FieldType type, Function<Target, Converter> converter) {
    /** The children that a group's converter has, and what it does after each of its values. */
    static GroupConverter group(List<Converter> children, Runnable end) {
        Converter[] byIndex = children.toArray(Converter[]::new);
        return new GroupConverter() {
            @Override
            public Converter getConverter(int index) {
                return byIndex[index];
            }

            @Override
            public void start() {}

            @Override
            public void end() {
                end.run();
            }
        };
    }

    Converter into(Target target) {
        return converter.apply(target);
    }

    Decoder optional() {
        return new Decoder(FieldType.optional(type), converter);
    }

    Decoder map(FieldType newType, UnaryOperator<Object> change) {
        return new Decoder(newType, target -> into(value -> target.set(change.apply(value))));
    }
}
