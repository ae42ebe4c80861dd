package dev.silt.bench.query;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.LogOptions;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.ChildJvm;
import dev.silt.bench.harness.Commands;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Settings;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.bench.harness.Unit;
import dev.silt.cli.Silt;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.openjdk.jmh.util.ListStatistics;

/** Counts words with one awk on a file, and with {@code silt fold} on a stream of the same lines. */
final class WordCount {
    private static final String COUNT =
            "LC_ALL=C awk '{ for (i = 1; i <= NF; i++) n[$i]++ } END { for (w in n) print w, n[w] }'";
    private static final String ADD = "LC_ALL=C awk '{ n[$1] += $2 } END { for (w in n) print w, n[w] }'";
    private static final String STREAM = "lines";
    private static final int VOCABULARY = 50_000;
    private static final int WORDS_PER_LINE = 12;

    private WordCount() {}

    static Row row(Settings settings) throws IOException {
        try (Scratch directory = Scratch.create()) {
            Path log = directory.path().resolve("log");
            Path file = directory.path().resolve("lines.txt");
            Path out = directory.path().resolve("counts");
            long words = write(log, file, settings.pick(100_000_000L, 1_000_000_000L));
            directory.sync();
            double megabytes = Files.size(file) / 1e6;
            ListStatistics silt = new ListStatistics();
            ListStatistics awk = new ListStatistics();
            for (int run = 0; run < settings.pick(1, 3); run++) {
                Stopwatch awkWatch = new Stopwatch();
                List<String> expected = Commands.run("sh", "-c", COUNT + " \"$0\"", file.toString());
                awk.addValue(megabytes / awkWatch.seconds());
                Stopwatch siltWatch = new Stopwatch();
                fold(log, out);
                silt.addValue(megabytes / siltWatch.seconds());
                check(out, expected, words);
            }
            return new Row("word-count", Unit.MEGABYTES_PER_SECOND)
                    .silt(silt.getPercentile(50))
                    .figure("awk", awk.getPercentile(50))
                    .target(1)
                    .note("%,d words in %.0f MB".formatted(words, megabytes));
        }
    }

    private static void fold(Path log, Path out) {
        Process fold = ChildJvm.withAllLibraries(Silt.class)
                .start(
                        "fold",
                        log,
                        STREAM,
                        "--mapper=" + COUNT,
                        "--folder=" + ADD,
                        "--out=" + out,
                        "--mappers=2",
                        "--folders=2",
                        "--overwrite");
        Commands.output(fold, "silt fold");
    }

    private static void check(Path out, List<String> expected, long words) throws IOException {
        List<String> found = new ArrayList<>(Files.readAllLines(Path.of(out + "0")));
        found.addAll(Files.readAllLines(Path.of(out + "1")));
        Check.equal(
                "words",
                words,
                found.stream()
                        .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(' ') + 1)))
                        .sum());
        Check.same(
                "equal counts",
                true,
                found.stream()
                        .sorted()
                        .toList()
                        .equals(expected.stream().sorted().toList()));
    }

    /** Returns the number of words. */
    private static long write(Path directory, Path file, long bytes) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        byte[][] vocabulary =
                Stream.generate(() -> word(random)).limit(VOCABULARY).toArray(byte[][]::new);
        double logOfSize = Math.log(VOCABULARY);
        ByteBuffer line = ByteBuffer.allocate(1024);
        try (EventLog log = EventLog.open(directory, LogOptions.defaults().withDurability(Durability.WRITTEN));
                OutputStream text = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20)) {
            EventStream stream = log.createStream(STREAM);
            for (long written = 0; written < bytes; written += line.position()) {
                line.clear();
                for (int i = 1; i <= WORDS_PER_LINE; i++) {
                    // A rank whose logarithm is uniform follows Zipf's law.
                    int rank = (int) Math.exp(random.nextDouble(logOfSize));
                    line.put(vocabulary[rank - 1]).put((byte) (i < WORDS_PER_LINE ? ' ' : '\n'));
                }
                text.write(line.array(), 0, line.position());
                stream.append(line.array(), 0, line.position() - 1);
            }
            stream.seal();
            return stream.endOffset() * WORDS_PER_LINE;
        }
    }

    private static byte[] word(SplittableRandom random) {
        int[] letters = random.ints(random.nextInt(2, 10), 'a', 'z' + 1).toArray();
        return new String(letters, 0, letters.length).getBytes(US_ASCII);
    }
}
