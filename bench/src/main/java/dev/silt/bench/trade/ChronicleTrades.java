package dev.silt.bench.trade;

import dev.silt.bench.trade.Trade.Side;
import java.nio.file.Path;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesOut;
import net.openhft.chronicle.bytes.BytesUtil;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;
import net.openhft.chronicle.wire.BytesInBinaryMarshallable;
import net.openhft.chronicle.wire.ShortTextLongConverter;

/**
 * Chronicle Queue with Wire's fastest kind of message: one reused object of primitives, copied as a block of memory,
 * with the symbol packed into a long. It has no checksums.
 */
final class ChronicleTrades implements TradeStore {
    private final ChronicleQueue queue;
    private final ExcerptAppender appender;
    private final Message message = new Message();
    private final Bytes<?> buffer = Bytes.allocateDirect(Message.LENGTH);

    ChronicleTrades(Path directory) {
        queue = SingleChronicleQueueBuilder.binary(directory)
                .checkInterrupts(false)
                .build();
        appender = queue.createAppender();
    }

    /** Going through a buffer is faster than opening a document to write into. */
    @Override
    public void append(Trade trade) {
        message.set(trade);
        message.writeMarshallable(buffer.clear());
        appender.writeBytes(buffer);
    }

    @Override
    public void seal() {}

    @Override
    public void replay(TradeTally tally) {
        try (ExcerptTailer tailer = queue.createTailer()) {
            while (tailer.readBytes(message)) {
                tally.accept(message.toTrade());
            }
        }
    }

    @Override
    public void close() {
        buffer.releaseLast();
        queue.close();
    }

    private static final class Message extends BytesInBinaryMarshallable {
        static final int START = BytesUtil.triviallyCopyableStart(Message.class);
        static final int LENGTH = BytesUtil.triviallyCopyableLength(Message.class);

        private long id;
        private long timeMicros;
        private int quantity;
        private double price;
        private long symbol;
        private int side;

        void set(Trade trade) {
            id = trade.id();
            timeMicros = trade.timeMicros();
            quantity = trade.quantity();
            price = trade.price();
            symbol = ShortTextLongConverter.INSTANCE.parse(trade.symbol());
            side = trade.side().code();
        }

        Trade toTrade() {
            return new Trade(
                    id, timeMicros, quantity, price, ShortTextLongConverter.INSTANCE.asString(symbol), Side.of(side));
        }

        @Override
        public void writeMarshallable(BytesOut<?> out) {
            out.unsafeWriteObject(this, START, LENGTH);
        }

        @Override
        public void readMarshallable(BytesIn<?> in) {
            in.unsafeReadObject(this, START, LENGTH);
        }
    }
}
