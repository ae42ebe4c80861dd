package dev.silt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.schema.Alias;
import dev.silt.schema.Default;
import dev.silt.schema.Row;
import dev.silt.storage.internal.ByteSink;
import dev.silt.stream.ColumnScan;
import dev.silt.stream.Entry;
import dev.silt.stream.Event;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.StreamOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Events of several types, whose schema changes at one offset. The bytes that each must have are put together here, as
 * docs/format.md describes them.
 */
public final class TypedOrders implements StreamFixture.Content {
    public sealed interface OldOrder {
        record Cancelled(Optional<String> reason) implements OldOrder {}

        record Placed(String customer, int cents, List<String> items) implements OldOrder {}
    }

    /** Renames, widens, moves and adds a field, and adds an event type. */
    public sealed interface Order {
        record Cancelled(Optional<String> reason) implements Order {}

        record Placed(
                long cents,
                @Alias("customer") String buyer,
                List<String> items,
                @Default("EUR") String currency) implements Order {}

        record Shipped(List<Parcel> parcels) implements Order {}
    }

    public record Parcel(long grams) {}

    private final long changeOffset;
    private EventLog openLog;
    private TypedStream<OldOrder> oldOrders;
    private TypedStream<Order> orders;

    public TypedOrders(long changeOffset) {
        this.changeOffset = changeOffset;
    }

    @Override
    public EventStream create(EventLog log, String name, StreamOptions options) {
        oldOrders = log.stream(name, OldOrder.class, options);
        return oldOrders.raw();
    }

    @Override
    public Entry append(EventLog log, String name, long offset) {
        Event<Order> event = event(offset);
        if (offset < changeOffset) {
            oldOrders.append(event.timestamp(), old(event.value()), event.metadata());
        } else {
            if (openLog != log) {
                orders = log.stream(name, Order.class);
                openLog = log;
            }
            orders.append(event.timestamp(), event.value(), event.metadata());
        }
        byte[] data = offset < changeOffset ? bytes(old(event.value())) : bytes(event.value());
        return new Entry(offset, event.timestampMicros(), data, event.metadata());
    }

    /** What is at an offset, as the newer classes read it. */
    public Event<Order> event(long offset) {
        Entry sample = Samples.entry(offset);
        return new Event<>(offset, sample.timestampMicros(), order(offset), sample.metadata());
    }

    public Event<Row> row(long offset) {
        Event<Order> event = event(offset);
        return new Event<>(offset, event.timestampMicros(), row(event.value()), event.metadata());
    }

    /** Checks some fields of the entries from an offset up to the stream's end, through a column scan. */
    public void assertColumns(ReadableStream stream, long from, String... fields) {
        long offset = from;
        for (ColumnScan scan = stream.columns(from, fields); scan.next(); ) {
            assertThat(scan.offset()).isEqualTo(offset);
            List<Object> found = new ArrayList<>();
            List<Object> expected = new ArrayList<>();
            for (int entry = 0; entry < scan.size(); entry++) {
                Event<Row> row = row(offset++);
                found.add(scan.timestamps()[entry]);
                expected.add(row.timestampMicros());
                for (String field : fields) {
                    found.add(scan.column(field).get(entry));
                    expected.add(row.value().toMap().get(field));
                }
            }
            assertThat(found).as("batch at %d", scan.offset()).isEqualTo(expected);
        }
        assertThat(offset).isEqualTo(stream.endOffset());
    }

    private Order order(long offset) {
        SplittableRandom random = new SplittableRandom(~offset);
        boolean isOld = offset < changeOffset;
        return switch (random.nextInt(isOld ? 4 : 5)) {
            case 0 -> new Order.Cancelled(random.nextBoolean() ? Optional.of("zu spät") : Optional.empty());
            case 4 ->
                new Order.Shipped(random.longs(random.nextInt(4), 1, 30_000)
                        .mapToObj(Parcel::new)
                        .toList());
            default ->
                new Order.Placed(
                        isOld ? random.nextInt() : random.nextLong(),
                        "customer " + random.nextInt(20),
                        random.ints(random.nextInt(4), 0, 1000)
                                .mapToObj(number -> "article " + number)
                                .toList(),
                        isOld || random.nextBoolean() ? "EUR" : "NOK");
        };
    }

    private static OldOrder old(Order order) {
        return order instanceof Order.Placed placed
                ? new OldOrder.Placed(placed.buyer(), (int) placed.cents(), placed.items())
                : new OldOrder.Cancelled(((Order.Cancelled) order).reason());
    }

    private static Row row(Order order) {
        Row row = switch (order) {
            case Order.Cancelled(var reason) -> Row.of("reason", reason.orElse(null));
            case Order.Placed(var cents, var buyer, var items, var currency) ->
                Row.of("cents", cents, "buyer", buyer, "items", items, "currency", currency);
            case Order.Shipped(var parcels) ->
                Row.of(
                        "parcels",
                        parcels.stream()
                                .map(parcel -> Row.of("grams", parcel.grams()))
                                .toList());
        };
        return row.withType(order.getClass().getSimpleName());
    }

    private static byte[] bytes(Object event) {
        ByteSink out = new ByteSink();
        out.putVarint(List.<Class<?>>of(
                        OldOrder.Cancelled.class,
                        OldOrder.Placed.class,
                        Order.Cancelled.class,
                        Order.Placed.class,
                        Order.Shipped.class)
                .indexOf(event.getClass()));
        put(event, out);
        return Arrays.copyOf(out.array(), out.size());
    }

    private static void put(Object value, ByteSink out) {
        switch (value) {
            case String text -> out.putString(text);
            case Number number -> out.putVarint(number.longValue() << 1 ^ number.longValue() >> 63);
            case Optional<?> optional -> put(optional.stream().toList(), out);
            case List<?> list -> {
                out.putVarint(list.size());
                list.forEach(item -> put(item, out));
            }
            default -> fieldsOf(value).forEach(field -> put(field, out));
        }
    }

    private static List<Object> fieldsOf(Object record) {
        return switch (record) {
            case OldOrder.Cancelled(var reason) -> List.of(reason);
            case OldOrder.Placed(var customer, var cents, var items) -> List.of(customer, cents, items);
            case Order.Cancelled(var reason) -> List.of(reason);
            case Order.Placed(var cents, var buyer, var items, var currency) -> List.of(cents, buyer, items, currency);
            case Order.Shipped(var parcels) -> List.of(parcels);
            default -> List.of(((Parcel) record).grams());
        };
    }

    @Override
    public String toString() {
        return "TypedOrders";
    }
}
