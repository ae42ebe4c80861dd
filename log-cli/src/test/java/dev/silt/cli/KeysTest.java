package dev.silt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.Batch;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.TypedStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts each test with a stream "s" of a to f, a day apart, in three segments. Key x has a, c and e; y has b and f. */
class KeysTest extends CommandFixture {
    private static final Instant MARCH = Instant.parse("2026-03-01T00:00:00Z");

    record Paid(long cents) {}

    @BeforeEach
    void writeThreeSegments() {
        write("s", stream -> {
            stream.append(keyed(1, "x", "a"));
            stream.append(keyed(2, "y", "b"));
            stream.seal();
            stream.append(keyed(3, "x", "c"));
            stream.append(Batch.of("d").at(day(4)));
            stream.seal();
            stream.append(keyed(5, "x", "e"));
            stream.append(keyed(6, "y", "f"));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "x, ace",
        "y, bf",
        "absent, ''",
        "absent --backward, ''",
        "x --limit 2, ac",
        "x --limit 0 --follow, ''",
        "x --from 2, ce",
        "x --from 3, e",
        "x --from 6, ''",
        "x --since 2026-03-02, ce",
        "x --since 2027-01-01, ''",
        "x --from-version 2, ce",
        "x --from-version 4, ''",
        "x --backward, eca",
        "x --backward --limit 2, ec",
        "x --backward --from 2, ca",
        "x --backward --from 1, a",
        "x --backward --from 6, eca",
        "y --backward --from 0, ''",
        "x --backward --from-version 4, eca",
        "x --backward --from-version 2 --since 2026-03-02, c"
    })
    void selectsAKeysEntries(String options, String expected) {
        assertThat(read(options)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "--from-version 1, 2, Name it with --key",
        "--key x --from-version 1 --from 0, 2, --from-version and --from both",
        "--key x --from-version 1 --since 2026-03-01, 2, --from-version and --since both",
        "--key=, 2, is not a key of 1 to 1024 bytes",
        "--key \ufffd, 2, in this locale",
        "--key x --from-version 0, 1, Start from 1 to 4",
        "--key x --from-version 5, 1, Start from 1 to 4",
        "--key x --from 7, 1, Valid offsets are 0 to 6"
    })
    void refusesBadInput(String options, int status, String message) {
        silt("read DIR s " + options).failsWith(status, message);
    }

    @Test
    void jsonLinesShowKeyAndVersionOnlyWhereThereAreAny() {
        String keyed = """
                {"_offset":2,"_timestamp":"2026-03-03T00:00:00Z","_key":"x","_version":2,"data":"c"}""";
        String plain = """
                {"_offset":3,"_timestamp":"2026-03-04T00:00:00Z","data":"d"}""";
        assertThat(silt("read DIR s --from 2 --limit 2 --format jsonl").lines()).containsExactly(keyed, plain);
        assertThat(read("x --from 2 --limit 1 --format jsonl")).isEqualTo(keyed);
    }

    @Test
    void readsAKeyOfATypedStream() {
        try (EventLog events = EventLog.open(log)) {
            TypedStream<Paid> stream = events.stream("t", Paid.class);
            stream.append(stream.newBatch()
                    .addTo("y", new Paid(1))
                    .at(MARCH)
                    .addTo("x", new Paid(2))
                    .at(MARCH));
            stream.seal();
            stream.key("x").append(new Paid(3));
        }
        assertThat(silt("read DIR t --key x --backward").lines()).containsExactly("{\"cents\":3}", "{\"cents\":2}");
        assertThat(silt("read DIR t --from 1 --limit 1 --format jsonl").out()).isEqualTo("""
                {"_offset":1,"_timestamp":"2026-03-01T00:00:00Z","_key":"x","_version":1,"_type":"Paid","cents":2}
                """);
    }

    @Test
    void appendedLinesContinueTheKeysVersions() {
        List<String> lines = IntStream.range(0, 40).mapToObj(Integer::toString).toList();
        in = input(String.join("\n", lines));
        assertThat(silt("append DIR s --key x").lines()).isEmpty();
        assertThat(silt("read DIR s --key x --from-version 4").lines()).isEqualTo(lines);
        assertThat(silt("read DIR s --key x --backward --limit 40").lines()).isEqualTo(lines.reversed());
    }

    @Test
    void anUnusableKeyCreatesNoStream() {
        silt("append DIR t --key " + "k".repeat(1025)).failsWith(2, "1 to 1024 bytes");
        silt("read DIR t").failsWith(1, "It has: s");
    }

    @Test
    void aFollowerGetsOnlyItsKeysNewEntries() {
        write("s", stream -> {
            out = appendingWhenFlushed(stream, List.of(keyed(7, "y", "g"), keyed(8, "x", "h")));
            assertThat(read("x --from-version 3 --follow --limit 2")).isEqualTo("eh");
        });
    }

    @Test
    void aFollowerWaitsForItsTime() {
        write("s", stream -> {
            out = appendingWhenFlushed(stream, List.of(keyed(7, "x", "g"), keyed(9, "x", "h")));
            assertThat(read("x --since 2026-03-08 --follow --limit 1")).isEqualTo("h");
        });
    }

    @Test
    void afterATrimReadingStartsWithWhatIsKept() {
        write("s", stream -> stream.trim(2));
        assertThat(read("x")).isEqualTo("ce");
        assertThat(read("x --backward")).isEqualTo("ec");
        silt("read DIR s --key x --from-version 1").failsWith(1, "no version 1", "Start from 2 to 4");
    }

    @ParameterizedTest
    @CsvSource({"x, a, ae", "x --backward, e, ea"})
    void aLostVersionStopsReadingUnlessItIsSkipped(String options, String before, String all) throws IOException {
        Files.delete(log.resolve("s/00000000000000000002.slop/timestamp.0.dat.s64le.bin"));
        assertThat(silt("repair DIR --apply").status()).isZero();

        Result stopped = silt("read DIR s --key " + options);
        stopped.failsWith(1, "--skip-lost");
        assertThat(stopped.out()).isEqualToIgnoringNewLines(before);

        Result skipped = silt("read DIR s --skip-lost --key " + options);
        assertThat(skipped.status()).isZero();
        assertThat(skipped.out()).isEqualToIgnoringNewLines(all);
        assertThat(skipped.err()).isEqualToIgnoringNewLines("silt: Skipped lost version 2 of key 'x'");
    }

    private String read(String keyAndOptions) {
        return String.join("", silt("read DIR s --key " + keyAndOptions).lines());
    }

    private static Batch keyed(int day, String key, String text) {
        return new Batch().addTo(key, text).at(day(day));
    }

    private static Instant day(int day) {
        return MARCH.plus(Duration.ofDays(day - 1));
    }

    /** A follower flushes before each wait, so each batch arrives on its own. */
    private static OutputStream appendingWhenFlushed(EventStream stream, List<Batch> batches) {
        Iterator<Batch> left = batches.iterator();
        return new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int from, int length) {
                super.write(bytes, from, length);
                if (left.hasNext()) {
                    stream.append(left.next());
                }
            }
        };
    }
}
