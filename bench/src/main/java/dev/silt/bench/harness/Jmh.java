package dev.silt.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** One run of one benchmark class, in a fork of its own so that no subject shapes another's compiled code. */
public final class Jmh {
    /** The heap is touched at start, so that no subject pays for that while it is timed. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms512m",
            "-Xmx512m",
            "-XX:+AlwaysPreTouch",
            "--sun-misc-unsafe-memory-access=allow",
            ChildJvm.NATIVE_ACCESS);

    private final Settings settings;
    private final ChainedOptionsBuilder options;
    private final StringBuilder name;

    public Jmh(Settings settings, Class<?> benchmark) {
        this.settings = settings;
        this.name = new StringBuilder(benchmark.getSimpleName());
        TimeValue iteration = TimeValue.milliseconds(settings.pick(400, 600));
        this.options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName() + "."))
                .forks(1)
                .warmupIterations(3)
                .warmupTime(iteration)
                .measurementIterations(settings.pick(3, 5))
                .measurementTime(iteration)
                .syncIterations(false)
                .shouldFailOnError(true)
                .addProfiler(GCProfiler.class);
    }

    public Jmh param(String key, Object value) {
        name.append('-').append(value);
        return unnamedParam(key, value);
    }

    /** A parameter that stays out of the name of JMH's output file. */
    public Jmh unnamedParam(String key, Object value) {
        options.param(key, value.toString());
        return this;
    }

    public Jmh iterations(int warmups, int measured) {
        options.warmupIterations(warmups).measurementIterations(measured);
        return this;
    }

    /** JMH's own output goes to a file beside the results, or to the terminal under {@code --prof}. */
    public Score run(List<String> subjectJvmOptions) {
        options.jvmArgs(
                Stream.concat(JVM_OPTIONS.stream(), subjectJvmOptions.stream()).toArray(String[]::new));
        settings.profilers().stream().filter(profiler -> !profiler.equals("gc")).forEach(this::addProfiler);
        Path log = Report.DIRECTORY.resolve("jmh");
        try {
            if (settings.profilers().isEmpty()) {
                options.output(
                        Files.createDirectories(log).resolve(name + ".txt").toString());
            }
            return new Score(new Runner(options.build()).runSingle());
        } catch (RunnerException | IOException e) {
            throw new IllegalStateException(name + " did not finish; JMH's output is in " + log, e);
        }
    }

    /** Takes JMH's own syntax, {@code name} or {@code name:options}. */
    private void addProfiler(String profiler) {
        String[] parts = profiler.split(":", 2);
        options.addProfiler(parts[0], parts.length > 1 ? parts[1] : "");
    }
}
