package dev.silt.cli;

import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.LogOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "seal",
        description = "Roll a stream, and seal all its entries into columns.",
        footer = "  silt seal events orders")
final class SealCommand implements Subcommand {
    @Mixin
    final StreamArguments target = new StreamArguments();

    @Override
    public void run(Console console) {
        try (EventLog log = Logs.openExisting(target.directory, LogOptions.defaults())) {
            EventStream stream = log.stream(target.name);
            Sealing.run(stream, console);
            StreamSummary summary = StreamSummary.of(stream);
            console.out()
                    .printFormatted("Sealed %s: entries %d, size %s", target.name, summary.entries(), summary.size());
        }
    }
}
