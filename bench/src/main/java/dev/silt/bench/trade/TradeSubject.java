package dev.silt.bench.trade;

import dev.silt.bench.subject.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The stores that are compared on trades. */
public enum TradeSubject {
    SILT,
    CHRONICLE,
    AVRO,
    HARDWOOD,
    SQLITE;

    public TradeStore open(Path directory) throws Exception {
        return switch (this) {
            case SILT -> new SiltTrades(directory);
            case CHRONICLE -> new ChronicleTrades(directory);
            case AVRO -> new AvroTrades(directory);
            case HARDWOOD -> new HardwoodTrades(directory);
            case SQLITE -> new SqliteTrades(directory);
        };
    }

    public List<String> jvmOptions() {
        return switch (this) {
            case CHRONICLE -> Subject.CHRONICLE.jvmOptions();
            case HARDWOOD -> List.of("--add-modules=jdk.incubator.vector");
            case SILT, AVRO, SQLITE -> List.of();
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
