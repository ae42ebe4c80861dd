package dev.silt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SiltTest extends CommandFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "demo ",
                "append ",
                "read ",
                "seal ",
                "info ",
                "verify ",
                "repair ",
                "backup ",
                "trim ",
                "retain ",
                "import ",
                "export ",
                "completion "
            })
    void helpHasExamples(String command) {
        assertThat(String.join("\n", silt(command + "--help").lines()))
                .contains("Usage: silt " + command, "Examples:\n  silt " + command.strip());
    }

    @Test
    void completionKnowsCommandsOptionsAndChoices() {
        assertThat(String.join("\n", silt("completion").lines()))
                .contains("complete -F", "export", "--date-order", "day-first", "parquet")
                .doesNotContain("DAY_FIRST", "ZSTD");
    }

    @Test
    void printsItsVersion() {
        assertThat(silt("--version").lines()).singleElement().asString().startsWith("silt ");
    }

    @Test
    void wrongUsagePointsToTheHelp() {
        silt(List.of()).failsWith(2, "Name a command: demo, append", "Try 'silt --help'.");
        silt("apend").failsWith(2, "Did you mean: silt append");
        silt("read DIR").failsWith(2, "STREAM", "Try 'silt read --help'.");
        silt("info DIR --nope").failsWith(2, "Unknown option");
        silt(List.of("append", "", "s")).failsWith(2, "the path is empty");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read DIR s",
                "seal DIR s",
                "export DIR s - --format csv",
                "info DIR",
                "verify DIR",
                "repair DIR",
                "repair DIR --apply",
                "trim DIR s --before 1",
                "retain DIR s --forever"
            })
    void aMissingLogIsNotCreated(String command) {
        silt(command).failsWith(1, "no such directory");
        assertThat(log).doesNotExist();
    }
}
