package dev.silt.bench.trade;

import org.agrona.collections.Hashing;

/** The record that the benchmarks write and read. */
public record Trade(long id, long timeMicros, int quantity, double price, String symbol, Side side) {
    private static final long START_MICROS = 1_772_357_400_000_000L;
    private static final String[] SYMBOLS = {
        "ACME", "BOLT", "CRAB", "DYN", "ELM", "FERN", "GLOW", "HEX",
        "IRIS", "JADE", "KELP", "LUX", "MOSS", "NOVA", "ORE", "PINE"
    };

    public enum Side {
        BUY,
        SELL,
        SHORT;

        private static final Side[] ALL = values();

        static Side of(int code) {
            return ALL[code];
        }

        /** The number under which the peers store the constant, which is faster for them than its name. */
        @SuppressWarnings("EnumOrdinal")
        int code() {
            return ordinal();
        }
    }

    /** The trade of this number. Ids count up, times rise unevenly, and the rest is uniformly random. */
    public static Trade numbered(long number) {
        long bits = Hashing.hash(number) & 0xffff_ffffL;
        long moreBits = (bits * 0x9e37_79b9_7f4a_7c15L) >>> 32;
        return new Trade(
                number,
                START_MICROS + (number << 10) + (bits & 1023),
                1 + (int) ((bits >>> 10) & 1023),
                (1000 + (moreBits & 0xffff)) / 100.0,
                SYMBOLS[(int) (bits >>> 20) & 15],
                Side.of((int) (((moreBits >>> 16) * 3) >>> 16)));
    }
}
