package dev.silt.formats.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Passes the values of a column of one physical type to a target. Booleans, floats and doubles go as they are. */
final class ValueConverter extends PrimitiveConverter {
    private final Target target;
    private final ObjLongConsumer<Target> integers;
    private final @Nullable Function<Binary, Object> binaries;

    /** The entries of the dictionary, so that each is decoded once. */
    private Object[] entries = {};

    private ValueConverter(
            Target target, ObjLongConsumer<Target> integers, @Nullable Function<Binary, Object> binaries) {
        this.target = target;
        this.integers = integers;
        this.binaries = binaries;
    }

    static Decoder plain(Scalar type) {
        return integers(type, Target::setLong);
    }

    static Decoder integers(Scalar type, ObjLongConsumer<Target> pass) {
        return new Decoder(type, target -> new ValueConverter(target, pass, null));
    }

    static Decoder binaries(FieldType type, Function<Binary, Object> decode) {
        return new Decoder(type, target -> new ValueConverter(target, Target::setLong, decode));
    }

    @Override
    public void addBoolean(boolean value) {
        target.set(value);
    }

    @Override
    public void addInt(int value) {
        integers.accept(target, value);
    }

    @Override
    public void addLong(long value) {
        integers.accept(target, value);
    }

    @Override
    public void addFloat(float value) {
        target.set(value);
    }

    @Override
    public void addDouble(double value) {
        target.setDouble(value);
    }

    @Override
    public void addBinary(Binary value) {
        target.set(requireNonNull(binaries).apply(value));
    }

    @Override
    public boolean hasDictionarySupport() {
        return binaries != null;
    }

    @Override
    public void setDictionary(Dictionary dictionary) {
        entries = IntStream.rangeClosed(0, dictionary.getMaxId())
                .mapToObj(dictionary::decodeToBinary)
                .map(requireNonNull(binaries))
                .toArray();
    }

    @Override
    public void addValueFromDictionary(int id) {
        target.set(entries[id]);
    }
}
