package dev.silt.cli;

import dev.silt.EventLog;
import dev.silt.LogOptions;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = {
            "Append, seal and read generated events, and leave a log to try.",
            "Each run adds a new stream, and leaves those that exist as they are."
        },
        footer = {"  silt demo", "  silt demo playground --events 100000"})
final class DemoCommand implements Subcommand {
    private static final long MAX_EVENTS = 10_000_000_000L;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The log's directory. Default: silt-demo.")
    Path directory = Path.of("silt-demo");

    @Option(names = "--events", paramLabel = "N", description = "How many to append. Default: 3000000.")
    long events = 3_000_000;

    @Override
    public void run(Console console) {
        if (events < 1 || events > MAX_EVENTS) {
            throw new IllegalArgumentException("--events must be between 1 and " + MAX_EVENTS + ", not " + events);
        }
        // Sealing waits for its turn, so that each step is timed alone.
        try (EventLog log = EventLog.open(directory, LogOptions.defaults().withBackgroundSealing(false))) {
            String name = unusedName(log.streamNames());
            console.out().printFormatted("Stream '%s' in %s", name, directory);
            new DemoTour(log.createStream(name), console).run(events);
            suggestCommands(name, console.out());
        }
    }

    /** Even an earlier demo's stream is left alone: the user may have appended to it. */
    private static String unusedName(List<String> taken) {
        String name = "demo";
        for (int run = 2; taken.stream().anyMatch(name::equalsIgnoreCase); run++) {
            name = "demo-" + run;
        }
        return name;
    }

    private void suggestCommands(String name, Output out) {
        out.printLine("");
        out.printLine("The log is still there. Try:");
        out.printFormatted("  %s", command("info", name));
        out.printFormatted("  %s --from %d --limit 5", command("read", name), events / 3);
        out.printFormatted("  echo '{\"type\":\"hello\"}' | %s --print-offsets", command("append", name));
        out.printFormatted("  %s --backward --limit 3 --format jsonl", command("read", name));
        out.printFormatted("  %s", command("seal", name));
    }

    private String command(String subcommand, String stream) {
        return Phrases.command(subcommand, directory) + " " + stream;
    }
}
