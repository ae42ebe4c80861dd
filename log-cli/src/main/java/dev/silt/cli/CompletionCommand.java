package dev.silt.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a script with which bash and zsh complete commands, options and file names.",
        footer = {"  silt completion > ~/.local/share/bash-completion/completions/silt", "  source <(silt completion)"})
@SuppressWarnings("NullAway.Init")
final class CompletionCommand implements Subcommand {
    @Spec
    CommandSpec spec;

    @Override
    public void run(Console console) {
        CommandLine silt = spec.root().commandLine();
        silt.getSubcommands().values().forEach(command -> offerChoicesOfTheHelp(command.getCommandSpec()));
        AutoComplete.bash("silt", silt).lines().forEach(console.out()::printLine);
    }

    /** Otherwise the shell would offer the names of Java's constants. */
    private static void offerChoicesOfTheHelp(CommandSpec command) {
        for (OptionSpec option : List.copyOf(command.options())) {
            if (option.paramLabel().contains("|")) {
                List<String> choices = List.of(option.paramLabel().split("\\|"));
                command.remove(option)
                        .addOption(
                                option.toBuilder().completionCandidates(choices).build());
            }
        }
    }
}
