package dev.silt.formats.internal.parquet;

import java.util.function.Predicate;

/** Chooses the form of a scalar column, from a first look at its values where the type alone does not tell. */
interface Survey {
    void see(Object value);

    Form form();

    /** A form that holds every value of its type. */
    record Settled(Form form) implements Survey {
        @Override
        public void see(Object value) {}
    }

    /** A form that is taken if it holds all values, and the choice that is left if it does not. */
    final class Preferring implements Survey {
        private final Form preferred;
        private final Predicate<Object> holds;
        private final Survey otherwise;
        private boolean holdsAll = true;

        Preferring(Form preferred, Predicate<Object> holds, Survey otherwise) {
            this.preferred = preferred;
            this.holds = holds;
            this.otherwise = otherwise;
        }

        @Override
        public void see(Object value) {
            holdsAll = holdsAll && holds.test(value);
            otherwise.see(value);
        }

        @Override
        public Form form() {
            return holdsAll ? preferred : otherwise.form();
        }
    }
}
