package dev.silt.cli;

import dev.silt.reader.ReadOnlyLog;
import dev.silt.stream.ReadableStream;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "fold",
        description = {
            "Pipe a stream's entries through parallel mappers into folders, sharded by each line's first word.",
            "If a mapper or a folder fails, no output appears. Works beside a writer."
        },
        footer = {
            "  silt fold events lines --mapper \"tr -s ' ' '\\n'\" --folder 'sort | uniq -c' --out words",
            "  silt fold events visits --mapper 'jq -r .page' --folder 'sort -u' --folders 8 --out pages"
        })
@SuppressWarnings("NullAway.Init")
final class FoldCommand implements Subcommand {
    private static final int MAX_COPIES = 256;
    private static final int CORES = Math.min(MAX_COPIES, Runtime.getRuntime().availableProcessors());

    @Mixin
    final StreamArguments source = new StreamArguments();

    @Option(
            names = "--mapper",
            converter = Decoded.class,
            paramLabel = "CMD",
            required = true,
            description = "A shell command that gets a share of the entries, as 'silt read' prints them.")
    String mapper;

    @Option(
            names = "--folder",
            converter = Decoded.class,
            paramLabel = "CMD",
            required = true,
            description = "A shell command that gets all the mappers' lines that start with certain words.")
    String folder;

    @Option(
            names = "--out",
            converter = Decoded.class,
            paramLabel = "PREFIX",
            required = true,
            description = "The folders' outputs go to PREFIX0, PREFIX1 and so on.")
    String prefix;

    @Option(names = "--mappers", paramLabel = "N", description = "How many mappers run. Default: one for each core.")
    long mappers = CORES;

    @Option(names = "--folders", paramLabel = "N", description = "How many folders run. Default: one for each core.")
    long folders = CORES;

    @Option(names = "--overwrite", description = "Replace output files that exist.")
    boolean overwrite;

    @Override
    public void run(Console console) throws IOException, InterruptedException {
        int mapperCount = copies("--mapper", mapper, mappers);
        int folderCount = copies("--folder", folder, folders);
        try (ReadOnlyLog log = ReadOnlyLog.open(source.directory)) {
            ReadableStream stream = log.stream(source.name);
            try (FoldFiles files = new FoldFiles(prefix, folderCount, overwrite)) {
                long entries = new ShellFold(mapper, mapperCount, folder).run(stream, files.drafts());
                files.publish();
                files.stray().ifPresent(file -> console.note(file + " is not from this fold, and was left as it is."));
                console.out().printFormatted("Folded %s into %s.", Phrases.entries(entries), files);
            }
        }
    }

    private static int copies(String option, String command, long count) {
        if (command.isBlank()) {
            throw new IllegalArgumentException(option + " needs a command. 'cat' passes lines on as they are.");
        }
        if (count < 1 || count > MAX_COPIES) {
            throw new IllegalArgumentException(option + "s takes 1 to " + MAX_COPIES + ", not " + count);
        }
        return (int) count;
    }

    static final class Decoded implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return Arguments.decoded(text);
        }
    }
}
