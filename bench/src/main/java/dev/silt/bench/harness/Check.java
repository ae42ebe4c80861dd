package dev.silt.bench.harness;

/** Fails a benchmark whose result is wrong, so that skipped work cannot pass for speed. */
public final class Check {
    private Check() {}

    public static void same(String what, Object expected, Object found) {
        if (!expected.equals(found)) {
            throw mismatch(what, expected, found);
        }
    }

    public static void equal(String what, long expected, long found) {
        if (expected != found) {
            throw mismatch(what, expected, found);
        }
    }

    private static IllegalStateException mismatch(String what, Object expected, Object found) {
        return new IllegalStateException("%s: expected %s, found %s".formatted(what, expected, found));
    }
}
