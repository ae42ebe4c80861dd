package dev.silt.bench.account;

import org.agrona.collections.Hashing;

/** What happens to an account. */
public sealed interface AccountEvent {
    record Opened(String owner, long cents) implements AccountEvent {}

    record Deposited(long cents) implements AccountEvent {}

    record Paid(long cents, int feeCents, int payee) implements AccountEvent {}

    /** The event that an account has at a version, so that any balance can be checked. */
    static AccountEvent of(int account, long version) {
        long bits = Hashing.hash(((long) account << 32) + version) & 0xffff_ffffL;
        long cents = 1 + (bits & 0xffff);
        if (version == 1) {
            return new Opened("owner-" + account, cents);
        }
        return (bits >>> 31) == 0
                ? new Deposited(cents)
                : new Paid(cents, (int) (bits >>> 16) & 31, (int) (bits >>> 21) & 1023);
    }

    default long applyTo(long balance) {
        return switch (this) {
            case Opened opened -> opened.cents();
            case Deposited deposited -> balance + deposited.cents();
            case Paid paid -> balance - paid.cents() - paid.feeCents();
        };
    }
}
