package dev.silt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.stream.Entry;
import dev.silt.stream.EntryReader;
import dev.silt.stream.EntryView;
import dev.silt.stream.OffsetOutOfRangeException;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.SegmentInfo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.zip.CRC32C;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every reader does, whatever the stream holds, however it is stored, and through whichever log it is read. */
@ParameterizedClass(name = "{0}")
@MethodSource("fixtures")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReaderContractTest {
    /** The tests share a fixture, so those that change it come last. */
    private static final int CHANGES_THE_STREAM = Order.DEFAULT + 1;

    @TempDir
    static Path root;

    private final StreamFixture fixture;
    private final ReadableStream stream;
    private final List<Entry> expected;
    private final int end;

    ReaderContractTest(StreamFixture fixture) {
        this.fixture = fixture;
        stream = fixture.stream();
        expected = fixture.expected();
        end = expected.size();
    }

    static List<StreamFixture> fixtures() {
        return StreamFixture.inEveryForm(new PlainBytes(), new TypedOrders(StreamFixture.MIDDLE));
    }

    @BeforeParameterizedClassInvocation
    static void build(StreamFixture fixture) throws IOException {
        fixture.build(Files.createTempDirectory(root, "log"));
    }

    @Test
    void segmentsCoverTheStreamWithoutGaps() {
        List<SegmentInfo> segments = stream.segments();

        assertThat(segments).map(SegmentInfo::state).isEqualTo(fixture.form().states());
        long offset = 0;
        for (SegmentInfo segment : segments) {
            assertThat(segment.firstOffset()).isEqualTo(offset);
            assertThat(segment.path()).exists();
            offset += segment.entries();
        }
        assertThat(offset).isEqualTo(end);
        assertThat(stream.firstOffset()).isZero();
        assertThat(stream.endOffset()).isEqualTo(end);
    }

    @Test
    void nextFromTheStartYieldsEveryEntryAndThenNothing() {
        EntryReader reader = stream.reader();

        for (Entry entry : expected) {
            assertThat(reader.offset()).isEqualTo(entry.offset());
            assertThat(reader.next()).isEqualTo(entry);
        }
        assertThat(reader.next()).isNull();
    }

    @Test
    void readerStartsAtAnyOffset() {
        for (Entry entry : expected) {
            assertThat(stream.reader(entry.offset()).next()).isEqualTo(entry);
        }
    }

    @Test
    void getInRandomOrderFindsEveryEntry() {
        for (Entry entry : shuffled()) {
            assertThat(stream.get(entry.offset())).contains(entry);
        }
    }

    @Test
    void oneReaderSeeksBackAndForth() {
        EntryReader reader = stream.reader();

        for (Entry entry : shuffled()) {
            reader.seek(entry.offset());
            assertThat(reader.next()).isEqualTo(entry);
        }
    }

    @Test
    void seekByUnorderedTimestampsEqualsALinearScan() {
        List<Instant> times = new ArrayList<>(List.of(Instant.MIN, Instant.EPOCH, Instant.MAX));
        for (Entry entry : shuffled().subList(0, 150)) {
            times.add(entry.timestamp());
            times.add(entry.timestamp().plus(1, ChronoUnit.MICROS));
        }
        EntryReader reader = stream.reader();

        for (Instant time : times) {
            reader.seek(time);
            assertThat(List.of(stream.offsetAt(time), stream.reader(time).offset(), reader.offset()))
                    .as("offsets at %s", time)
                    .containsOnly(Samples.scanTo(time, expected));
        }
    }

    @Test
    void batchesCrossSegmentsAndStopAtTheEnd() {
        EntryReader reader = stream.reader();

        for (int from = 0; from < end; from += 250) {
            List<Entry> batch = expected.subList(from, Math.min(from + 250, end));
            assertThat(reader.next(250)).isEqualTo(batch);
            assertThat(stream.read(from, 250)).isEqualTo(batch);
        }
        assertThat(stream.read(0, 0)).isEmpty();
        assertThat(stream.read(0, Integer.MAX_VALUE)).isEqualTo(expected);
        assertThatIllegalArgumentException().isThrownBy(() -> stream.read(0, -1));
    }

    @Test
    void backwardYieldsTheNewestFirst() {
        assertThat(stream.backward().toList()).isEqualTo(expected.reversed());
        assertThat(stream.reader().previous()).isNull();
    }

    @Test
    void previousUndoesNextAtASegmentBoundary() {
        int boundary = StreamFixture.ENTRIES_PER_SEGMENT;
        EntryReader reader = stream.reader(boundary);

        assertThat(reader.next()).isEqualTo(expected.get(boundary));
        assertThat(reader.previous()).isEqualTo(expected.get(boundary));
        assertThat(reader.previous()).isEqualTo(expected.get(boundary - 1));
        assertThat(reader.next()).isEqualTo(expected.get(boundary - 1));
    }

    @Test
    void iterablesAndStreamsYieldEveryEntry() {
        List<Entry> rest = expected.subList(700, end);

        assertThat(stream.iterator()).toIterable().containsExactlyElementsOf(expected);
        assertThat(stream.reader(700).iterator()).toIterable().containsExactlyElementsOf(rest);
        assertThat(stream.entries().parallel().toList()).isEqualTo(expected);
        assertThat(stream.entries(700).toList()).isEqualTo(rest);
        assertThat(stream.reader(700).stream().toList()).isEqualTo(rest);
    }

    @Test
    void callbackSeesDataAndMetadataInPlace() {
        List<Entry> seen = new ArrayList<>();

        long after = stream.replay(5, view -> seen.add(drain(view)));

        assertThat(seen).isEqualTo(expected.subList(5, end));
        assertThat(after).isEqualTo(end);
    }

    @Test
    void callbackThatThrowsGetsItsEntryAgain() {
        EntryReader reader = stream.reader();

        assertThatThrownBy(() -> reader.read(view -> assertThat(view.offset()).isLessThan(7), 100))
                .isInstanceOf(AssertionError.class);

        assertThat(reader.next()).isEqualTo(expected.get(7));
    }

    @Test
    void crcCoversDataAndThenMetadata() {
        for (Entry entry : stream) {
            CRC32C crc = new CRC32C();
            crc.update(expected.get((int) entry.offset()).data());
            crc.update(expected.get((int) entry.offset()).metadata());
            assertThat(entry.crc()).isEqualTo((int) crc.getValue());
        }
    }

    @Test
    void readingAtTheEndFindsNothing() throws InterruptedException {
        EntryReader reader = stream.reader(end);
        Iterator<Entry> iterator = reader.iterator();

        assertThat(stream.get(end)).isEmpty();
        assertThat(stream.read(end, 10)).isEmpty();
        assertThat(stream.entries(end)).isEmpty();
        assertThat(reader.next()).isNull();
        assertThat(reader.poll(Duration.ofMillis(1))).isNull();
        assertThat(reader.read(_ -> {}, 10)).isZero();
        assertThatThrownBy(iterator::next).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void readingOutsideTheStreamNamesTheValidRange() {
        EntryReader reader = stream.reader(3);

        for (long offset : new long[] {end + 1, Long.MAX_VALUE, -1, Long.MIN_VALUE}) {
            for (ThrowingCallable call : List.<ThrowingCallable>of(
                    () -> stream.get(offset),
                    () -> stream.read(offset, 1),
                    () -> stream.reader(offset),
                    () -> stream.entries(offset),
                    () -> stream.replay(offset, _ -> {}),
                    () -> reader.seek(offset))) {
                assertThatThrownBy(call)
                        .isInstanceOf(OffsetOutOfRangeException.class)
                        .hasMessageContainingAll("Offset " + offset, StreamFixture.NAME, "0 to " + end);
            }
        }
        assertThat(reader.offset()).isEqualTo(3);
    }

    @Test
    void closedReaderRefusesToRead() {
        EntryReader reader = stream.reader();
        reader.close();

        assertThatIllegalStateException().isThrownBy(reader::next).withMessageContaining("closed");
    }

    @Test
    @Order(CHANGES_THE_STREAM)
    void readerAtTheEndGetsLaterEntries() throws InterruptedException {
        EntryReader reader = stream.reader(end);
        assertThat(reader.await(Duration.ZERO)).isFalse();

        Entry first = fixture.append();
        Entry second = fixture.append();

        assertThat(reader.await(Duration.ZERO)).isTrue();
        assertThat(reader.poll(Duration.ZERO)).isEqualTo(first);
        assertThat(reader.next()).isEqualTo(second);
    }

    @Test
    @Order(CHANGES_THE_STREAM)
    void sealingUnderAReaderChangesNeitherEntriesNorCrcs() {
        List<Integer> crcs = stream.entries().map(Entry::crc).toList();
        EntryReader reader = stream.reader();
        List<Entry> seen = new ArrayList<>(reader.next(900));

        fixture.writer().seal();

        reader.forEach(seen::add);
        assertThat(seen).isEqualTo(expected);
        assertThat(stream.entries().map(Entry::crc).toList()).isEqualTo(crcs);
    }

    private List<Entry> shuffled() {
        List<Entry> entries = new ArrayList<>(expected);
        Collections.shuffle(entries, new Random(1));
        return entries;
    }

    private static Entry drain(EntryView view) {
        return new Entry(view.offset(), view.timestampMicros(), drain(view.data()), drain(view.metadata()));
    }

    private static byte[] drain(ByteBuffer buffer) {
        assertThat(buffer.isReadOnly()).isTrue();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
