package dev.silt.bench.account;

import dev.silt.stream.Versioned;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A bank's past, in rounds. In each, every account has one event, in a new random order. */
public record History(int accounts, int rounds) {
    public static final int USUAL_ROUNDS = 20;

    interface Handler<X extends Exception> {
        void accept(long offset, int account, long version) throws X;
    }

    public History(int accounts) {
        this(accounts, USUAL_ROUNDS);
    }

    /** Keys have one length, and sort as their accounts do. */
    public static String key(int account) {
        return "a-" + (100_000_000 + account);
    }

    /** What loading an account must give at a version. */
    public static Versioned<Long> balance(int account, long version) {
        long balance = 0;
        for (long each = 1; each <= version; each++) {
            balance = AccountEvent.of(account, each).applyTo(balance);
        }
        return new Versioned<>(balance, version);
    }

    public long events() {
        return (long) accounts * rounds;
    }

    <X extends Exception> void forEach(Handler<X> handler) throws X {
        SplittableRandom random = new SplittableRandom(accounts);
        int[] order = IntStream.range(0, accounts).toArray();
        long offset = 0;
        for (int version = 1; version <= rounds; version++) {
            for (int i = 0; i < accounts; i++) {
                int drawn = random.nextInt(i, accounts);
                int account = order[drawn];
                order[drawn] = order[i];
                order[i] = account;
                handler.accept(offset++, account, version);
            }
        }
    }
}
