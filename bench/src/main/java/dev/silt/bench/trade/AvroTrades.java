package dev.silt.bench.trade;

import dev.silt.bench.trade.Trade.Side;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/** An Avro data file, uncompressed and so without checksums. Its codec is written out, and resolves no schemas. */
final class AvroTrades implements TradeStore {
    private static final int BLOCK_BYTES = 256 << 10;
    private static final Schema SCHEMA = SchemaBuilder.record("Trade")
            .fields()
            .requiredLong("id")
            .requiredLong("timeMicros")
            .requiredInt("quantity")
            .requiredDouble("price")
            .requiredString("symbol")
            .name("side")
            .type(SchemaBuilder.enumeration("Side").symbols("BUY", "SELL", "SHORT"))
            .noDefault()
            .endRecord();

    private final File file;
    private final DataFileWriter<Trade> writer = new DataFileWriter<>(new Codec());

    AvroTrades(Path directory) throws IOException {
        file = directory.resolve("trades.avro").toFile();
        writer.setSyncInterval(BLOCK_BYTES).create(SCHEMA, file);
    }

    @Override
    public void append(Trade trade) throws IOException {
        writer.append(trade);
    }

    @Override
    public void seal() throws IOException {
        writer.flush();
    }

    @Override
    public void replay(TradeTally tally) throws IOException {
        try (DataFileReader<Trade> reader = new DataFileReader<>(file, new Codec())) {
            reader.forEach(tally);
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    private static final class Codec implements DatumWriter<Trade>, DatumReader<Trade> {

        @Override
        public void setSchema(Schema schema) {}

        @Override
        public void write(Trade trade, Encoder out) throws IOException {
            out.writeLong(trade.id());
            out.writeLong(trade.timeMicros());
            out.writeInt(trade.quantity());
            out.writeDouble(trade.price());
            out.writeString(trade.symbol());
            out.writeEnum(trade.side().code());
        }

        @Override
        public Trade read(@Nullable Trade reuse, Decoder in) throws IOException {
            return new Trade(
                    in.readLong(),
                    in.readLong(),
                    in.readInt(),
                    in.readDouble(),
                    in.readString(),
                    Side.of(in.readEnum()));
        }
    }
}
