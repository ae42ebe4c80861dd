package dev.silt.bench.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.bench.account.AccountEvent.Deposited;
import dev.silt.bench.account.AccountEvent.Opened;
import dev.silt.bench.account.AccountEvent.Paid;
import java.nio.ByteBuffer;

/** The peers keep an event as one value, so that reading it takes one native call: a tag, then the fields. */
final class EventBytes {
    private static final byte OPENED = 0;
    private static final byte DEPOSITED = 1;
    private static final byte PAID = 2;
    private static final int HEAD_BYTES = 1 + Long.BYTES;

    private EventBytes() {}

    static byte[] encode(AccountEvent event) {
        return switch (event) {
            case Opened(String owner, long cents) -> {
                byte[] text = owner.getBytes(UTF_8);
                yield head(OPENED, cents, text.length).put(text).array();
            }
            case Deposited(long cents) -> head(DEPOSITED, cents, 0).array();
            case Paid(long cents, int feeCents, int payee) ->
                head(PAID, cents, 2 * Integer.BYTES)
                        .putInt(feeCents)
                        .putInt(payee)
                        .array();
        };
    }

    private static ByteBuffer head(byte tag, long cents, int moreBytes) {
        return ByteBuffer.allocate(HEAD_BYTES + moreBytes).put(tag).putLong(cents);
    }

    static AccountEvent decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        byte tag = in.get();
        long cents = in.getLong();
        return switch (tag) {
            case OPENED -> new Opened(new String(bytes, HEAD_BYTES, in.remaining(), UTF_8), cents);
            case DEPOSITED -> new Deposited(cents);
            case PAID -> new Paid(cents, in.getInt(), in.getInt());
            default -> throw new IllegalStateException("No event has the tag " + tag);
        };
    }
}
