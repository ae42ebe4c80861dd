package dev.silt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.TypedOrders.Order;
import dev.silt.schema.Row;
import dev.silt.stream.Cursor;
import dev.silt.stream.Event;
import dev.silt.stream.OffsetOutOfRangeException;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.TypedView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@link ReaderContractTest} asks of entries as bytes holds for records, rows and columns too. */
@ParameterizedClass(name = "{0}")
@MethodSource("fixtures")
class TypedReaderContractTest {
    private static final TypedOrders ORDERS = new TypedOrders(StreamFixture.MIDDLE);
    private static final int END = StreamFixture.SEGMENTS * StreamFixture.ENTRIES_PER_SEGMENT;

    /** A view of the stream, and what it must yield. */
    record View<T>(TypedView<T> actual, List<Event<T>> expected) {
        View(TypedView<T> actual, LongFunction<Event<T>> eventAt) {
            this(actual, LongStream.range(0, END).mapToObj(eventAt).toList());
        }

        List<Event<T>> shuffled() {
            List<Event<T>> events = new ArrayList<>(expected);
            Collections.shuffle(events, new Random(1));
            return events;
        }
    }

    @TempDir
    static Path root;

    private final ReadableStream stream;
    private final List<View<?>> views;

    TypedReaderContractTest(StreamFixture fixture) {
        stream = fixture.stream();
        views = List.of(new View<>(stream.as(Order.class), ORDERS::event), new View<Row>(stream.rows(), ORDERS::row));
    }

    static List<StreamFixture> fixtures() {
        return StreamFixture.inEveryForm(ORDERS);
    }

    @BeforeParameterizedClassInvocation
    static void build(StreamFixture fixture) throws IOException {
        fixture.build(Files.createTempDirectory(root, "log"));
    }

    @Test
    void forwardAndBackwardYieldEveryEvent() {
        for (View<?> view : views) {
            assertThat(view.actual.entries().toList()).isEqualTo(view.expected);
            assertThat(view.actual.backward().toList()).isEqualTo(view.expected.reversed());
        }
    }

    @Test
    void getInRandomOrderFindsEveryEvent() {
        for (View<?> view : views) {
            for (Event<?> event : view.shuffled()) {
                assertThat(view.actual.get(event.offset()).orElseThrow()).isEqualTo(event);
            }
        }
    }

    @Test
    void oneReaderSeeksAndTurnsAround() {
        for (View<?> view : views) {
            Cursor<?> reader = view.actual.reader();
            for (Event<?> event : view.shuffled().subList(0, 300)) {
                reader.seek(event.offset());
                assertThat(reader.next()).isEqualTo(event);
                assertThat(reader.previous()).isEqualTo(event);
            }
        }
    }

    @Test
    void batchesAndReplaysStartOnEitherSideOfABoundary() {
        for (View<?> view : views) {
            for (int from : aroundBoundaries()) {
                List<? extends Event<?>> rest = view.expected.subList(from, END);
                List<Object> replayed = new ArrayList<>();

                assertThat(view.actual.replay(from, replayed::add)).isEqualTo(END);

                assertThat(replayed).isEqualTo(rest.stream().map(Event::value).toList());
                assertThat(view.actual.read(from, 250)).isEqualTo(rest.subList(0, Math.min(250, rest.size())));
            }
        }
    }

    @Test
    void columnsStartOnEitherSideOfABoundary() {
        for (int from : aroundBoundaries()) {
            ORDERS.assertColumns(stream, from, "cents", "items");
        }
    }

    @Test
    void eachColumnAloneIsNullWhereAnEventTypeLacksIt() {
        for (String field : List.of("reason", "cents", "buyer", "items", "currency", "parcels")) {
            ORDERS.assertColumns(stream, 0, field);
        }
    }

    @Test
    void readingAtTheEndFindsNothingAndPastItFails() {
        for (View<?> view : views) {
            assertThat(view.actual.get(END)).isEmpty();
            assertThat(view.actual.reader(END).next()).isNull();
            assertThatThrownBy(() -> view.actual.get(END + 1)).isInstanceOf(OffsetOutOfRangeException.class);
            assertThatThrownBy(() -> view.actual.replay(-1, _ -> {})).isInstanceOf(OffsetOutOfRangeException.class);
        }
        assertThatThrownBy(() -> stream.columns(END + 1, "cents")).isInstanceOf(OffsetOutOfRangeException.class);
    }

    /** The ends of the stream and of a segment, and the change of schema. */
    private static int[] aroundBoundaries() {
        return IntStream.of(0, StreamFixture.ENTRIES_PER_SEGMENT, StreamFixture.MIDDLE, END)
                .flatMap(boundary -> IntStream.rangeClosed(boundary - 1, boundary + 1))
                .filter(offset -> offset >= 0 && offset <= END)
                .toArray();
    }
}
