package dev.silt.columns.internal.encoding;

import dev.silt.storage.internal.ByteSink;

/** A way to store up to 1,024 integers, with its cost. Arithmetic wraps, so every way suits all values. */
sealed interface Sequence permits PackedSequence, Sequence.Delta, Sequence.Runs, Sequence.Scaled {
    /** A first byte of up to 64 is the width of a packed sequence, and this bit in it announces patches. */
    int PATCHED = 0x80;

    int DELTA = 65;
    int RUNS = 66;
    int SCALED = 67;

    /** The stored length, to within a few bytes. */
    int bytes();

    Encoding encoding();

    void write(ByteSink out);

    /** The first value, and the step to each later one. */
    record Delta(long first, Sequence steps) implements Sequence {
        @Override
        public int bytes() {
            return 1 + ByteSink.signedVarintBytes(first) + steps.bytes();
        }

        @Override
        public Encoding encoding() {
            return Encoding.DELTA;
        }

        @Override
        public void write(ByteSink out) {
            out.putByte(DELTA);
            out.putSignedVarint(first);
            steps.write(out);
        }
    }

    /** The rows at which the value changes, and the value of each run. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Runs(long[] changes, int changeCount, int count, Sequence values) implements Sequence {
        @Override
        public int bytes() {
            return 2 + RowSet.bytes(changeCount, count) + values.bytes();
        }

        @Override
        public Encoding encoding() {
            return Encoding.RUNS;
        }

        @Override
        public void write(ByteSink out) {
            out.putByte(RUNS);
            RowSet.write(changes, changeCount, count, out);
            values.write(out);
        }
    }

    /** Values that lie a multiple of one factor apart, such as times in whole minutes. */
    record Scaled(long base, long factor, Sequence multiples) implements Sequence {
        @Override
        public int bytes() {
            return 1 + ByteSink.signedVarintBytes(base) + ByteSink.signedVarintBytes(factor) + multiples.bytes();
        }

        @Override
        public Encoding encoding() {
            return multiples.encoding();
        }

        @Override
        public void write(ByteSink out) {
            out.putByte(SCALED);
            out.putSignedVarint(base);
            out.putSignedVarint(factor);
            multiples.write(out);
        }
    }
}
