package dev.silt.formats.internal.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.listType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.mapType;

import dev.silt.schema.Row;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** How a value of one of Silt's types is written. Lists and maps take the standard three levels. */
sealed interface Encoder {
    String LIST = "list";
    String ELEMENT = "element";
    String KEY_VALUE = "key_value";
    String KEY = "key";
    String VALUE = "value";

    /** The first look. */
    void see(Object value);

    Type type(String name, Repetition repetition);

    void write(Object value, RowGroup out);

    /** A value with its place in a group. */
    record Slot(String name, int index, boolean isOptional, Encoder encoder) {
        void see(@Nullable Object value) {
            if (value != null) {
                encoder.see(value);
            }
        }

        Type type() {
            return encoder.type(name, isOptional ? Repetition.OPTIONAL : Repetition.REQUIRED);
        }

        void write(@Nullable Object value, RowGroup out) {
            if (value != null) {
                out.records().startField(name, index);
                encoder.write(value, out);
                out.records().endField(name, index);
            }
        }
    }

    final class Leaf implements Encoder {
        final Place place;
        final Survey survey;
        private @Nullable Form form;

        Leaf(Place place, Survey survey) {
            this.place = place;
            this.survey = survey;
        }

        /** To ask for it ends the first look. */
        Form form() {
            if (form == null) {
                form = survey.form();
            }
            return form;
        }

        @Override
        public void see(Object value) {
            survey.see(value);
        }

        @Override
        public Type type(String name, Repetition repetition) {
            return form().type(name, repetition);
        }

        @Override
        public void write(Object value, RowGroup out) {
            out.add(form().encode().apply(value));
        }
    }

    record OfRecord(List<Slot> fields) implements Encoder {
        @Override
        public void see(Object value) {
            fields.forEach(field -> field.see(((Row) value).get(field.index())));
        }

        @Override
        public Type type(String name, Repetition repetition) {
            return new GroupType(
                    repetition, name, fields.stream().map(Slot::type).toList());
        }

        @Override
        public void write(Object value, RowGroup out) {
            out.records().startGroup();
            fields.forEach(field -> field.write(((Row) value).get(field.index()), out));
            out.records().endGroup();
        }
    }

    record OfList(Slot item) implements Encoder {
        @Override
        public void see(Object value) {
            ((List<?>) value).forEach(item::see);
        }

        @Override
        public Type type(String name, Repetition repetition) {
            return Types.buildGroup(repetition)
                    .as(listType())
                    .addField(new GroupType(Repetition.REPEATED, LIST, item.type()))
                    .named(name);
        }

        @Override
        public void write(Object value, RowGroup out) {
            out.repeat(LIST, (List<?>) value, each -> item.write(each, out));
        }
    }

    record OfMap(Slot keys, Slot values) implements Encoder {
        @Override
        public void see(Object value) {
            ((Map<?, ?>) value).values().forEach(values::see);
        }

        @Override
        public Type type(String name, Repetition repetition) {
            return Types.buildGroup(repetition)
                    .as(mapType())
                    .addField(new GroupType(Repetition.REPEATED, KEY_VALUE, keys.type(), values.type()))
                    .named(name);
        }

        @Override
        public void write(Object value, RowGroup out) {
            out.repeat(KEY_VALUE, ((Map<?, ?>) value).entrySet(), entry -> {
                keys.write(entry.getKey(), out);
                values.write(entry.getValue(), out);
            });
        }
    }
}
