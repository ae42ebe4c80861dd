package dev.silt.cli;

import dev.silt.stream.ConsumerInfo;
import dev.silt.stream.ReadableStream;
import java.util.List;

/** Shows how far a stream's consumers have come. */
final class ConsumerTable {
    private ConsumerTable() {}

    /** Prints nothing for a stream without consumers. */
    static void print(ReadableStream stream, Output out) {
        List<ConsumerInfo> consumers = stream.consumers();
        if (consumers.isEmpty()) {
            return;
        }
        Table table = new Table("CONSUMER", "COMMITTED", "LAG");
        consumers.forEach(consumer -> table.add(consumer.name(), consumer.committedOffset(), consumer.lag()));
        out.printLine("");
        out.printLine("Consumers of " + stream.name() + ":");
        table.print(out);
    }
}
