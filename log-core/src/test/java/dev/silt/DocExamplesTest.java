package dev.silt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hashing;
import com.github.luben.zstd.Zstd;
import dev.silt.index.internal.SegmentName;
import dev.silt.reader.ReadOnlyLog;
import dev.silt.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each Java block of the docs as a program that has only log-core as a dependency, and no JVM flags. */
class DocExamplesTest {
    /** Found through one class from each artifact that log-core brings. */
    private static final String CLASS_PATH = Stream.of(
                    EventLog.class,
                    ReadOnlyLog.class,
                    SegmentName.class,
                    Storage.class,
                    DirectBuffer.class,
                    Zstd.class,
                    Hashing.class,
                    Nullable.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .map(location -> Path.of(URI.create(location.toString())).toString())
            .collect(joining(File.pathSeparator));

    /** A type that is declared on one line becomes a member, since a sealed one cannot be local. */
    private enum Place {
        IMPORTS,
        TYPES,
        MAIN;

        static Place of(String line) {
            return line.startsWith("import ") ? IMPORTS : line.matches("(sealed|record|enum) .*}") ? TYPES : MAIN;
        }
    }

    @TempDir
    Path classes;

    @TempDir
    Path workingDirectory;

    static List<CodeBlock> examples() throws IOException {
        List<CodeBlock> examples = new ArrayList<>(CodeBlock.in(CodeBlock.PROJECT.resolve("README.md"), "java"));
        Path docs = CodeBlock.PROJECT.resolve("docs");
        for (String name : Disk.names(docs)) {
            if (name.endsWith(".md")) {
                examples.addAll(CodeBlock.in(docs.resolve(name), "java"));
            }
        }
        return examples;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void exampleCompilesAndRuns(CodeBlock example) throws IOException, InterruptedException {
        compile(example);
        run(example);
    }

    private static String program(CodeBlock example) {
        Map<Place, String> lines = example.text().lines().collect(groupingBy(Place::of, joining("\n")));
        return """
                import module java.base;
                import dev.silt.*;
                import dev.silt.ops.*;
                import dev.silt.reader.*;
                import dev.silt.schema.*;
                import dev.silt.storage.*;
                import dev.silt.stream.*;
                %s
                public class Example {
                %s
                    public static void main(String[] args) throws Exception {
                %s
                    }
                }
                """.formatted(
                lines.getOrDefault(Place.IMPORTS, ""), lines.getOrDefault(Place.TYPES, ""), lines.get(Place.MAIN));
    }

    private void compile(CodeBlock example) throws IOException {
        Path source = Files.writeString(classes.resolve("Example.java"), program(example));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status =
                ToolProvider.getSystemJavaCompiler().run(null, errors, errors, "-cp", CLASS_PATH, source.toString());

        assertThat(status).as("%s%n%s", example, errors.toString(UTF_8)).isZero();
    }

    private void run(CodeBlock example) throws IOException, InterruptedException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path output = classes.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        java.toString(), "-cp", classes + File.pathSeparator + CLASS_PATH, "Example")
                .directory(workingDirectory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));

        Process process = builder.start();
        try {
            assertThat(process.waitFor())
                    .as("%s%n%s", example, Files.readString(output))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
