package dev.silt.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.Batch;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.TypedBatch;
import dev.silt.TypedStream;
import dev.silt.schema.Default;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import dev.silt.schema.SchemaException;
import dev.silt.stream.Event;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedBadInputTest {
    record Order(String customer, List<Integer> amounts) {}

    record WithSet(Set<String> tags) {}

    record Tree(List<Tree> children) {}

    record WithIntegerKeys(Map<Integer, String> names) {}

    record WithBadDefault(@Default("many") int count) {}

    private EventLog log;

    @BeforeEach
    void open(@TempDir Path directory) {
        log = EventLog.open(directory);
    }

    @AfterEach
    void close() {
        log.close();
    }

    @Test
    void aClassWithoutASchemaIsRefusedAndMakesNoStream() {
        Map.of(
                        WithSet.class, "'WithSet.tags' has the unsupported type java.util.Set",
                        Tree.class, "'Tree.children' makes Tree contain itself",
                        WithIntegerKeys.class, "'WithIntegerKeys.names' has the unsupported type",
                        WithBadDefault.class, "'many' cannot be the default of field 'count'",
                        String.class, "neither a record nor a sealed interface")
                .forEach((type, message) -> assertThatThrownBy(() -> log.stream("s", type))
                        .isInstanceOf(SchemaException.class)
                        .hasMessageContaining(message));
        assertThat(log.streamNames()).isEmpty();
    }

    @Test
    void aSchemaPastTheLimitsIsRefused() {
        FieldType deep = Stream.<FieldType>iterate(Scalar.INT, FieldType::listOf)
                .skip(100_000)
                .findFirst()
                .orElseThrow();
        assertThatThrownBy(() -> Schema.builder().field("deep", deep).build()).hasMessageContaining("'deep' is nested");
        assertThatThrownBy(() -> Schema.builder().field("_offset", Scalar.INT).build())
                .hasMessageContaining("'_offset'");
    }

    @Test
    void anEventThatDoesNotFitLeavesTheStreamAndItsBatchUnchanged() {
        TypedStream<Order> orders = log.stream("orders", Order.class);
        Order good = new Order("ann", List.of(1));
        TypedBatch<Order> batch = orders.newBatch().add(good);
        Map.of(
                        new Order(null, List.of()), "'Order.customer' is required",
                        new Order("bo", Arrays.asList(1, null)), "'Order.amounts[]' is required",
                        new Order("\uD83E", List.of()), "'Order.customer' holds text with an unpaired surrogate")
                .forEach((bad, message) -> {
                    assertThatThrownBy(() -> orders.append(bad)).hasMessageContaining(message);
                    assertThatThrownBy(() -> orders.appendAll(List.of(good, bad)))
                            .hasMessageContaining(message);
                    assertThatThrownBy(() -> batch.add(bad)).hasMessageContaining(message);
                });
        assertThat(orders.append(batch)).isZero();
        assertThat(orders.entries().map(Event::value)).containsExactly(good);
    }

    @Test
    void aRowMustHoldWhatItsFieldsHoldExactly() {
        Schema schema = Schema.builder()
                .field("small", Scalar.BYTE)
                .field("real", FieldType.optional(Scalar.DOUBLE))
                .field(Field.of("size", FieldType.enumOf("S", "L")).withDefault("S"))
                .build();
        TypedStream<Row> rows = log.stream("rows", schema);
        Map.of(
                        Row.of("small", 128), "'Row.small' has type byte, and cannot hold 128",
                        Row.of("small", "1"), "cannot hold a String",
                        Row.of("small", 1, "real", Long.MAX_VALUE), "cannot hold 9223372036854775807",
                        Row.of("small", 1, "size", "XL"), "cannot hold XL",
                        Row.of("small", 1, "smal", 2), "'Row.smal' is not in the schema",
                        Row.of("real", 1.0), "'Row.small' is required",
                        Row.of("small", 1).withType("Other"), "'Other' is no event type")
                .forEach((bad, message) -> assertThatThrownBy(() -> rows.append(bad))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(message));
        rows.append(Row.of("small", -128L, "real", 3));
        assertThat(rows.entries().map(Event::value))
                .containsExactly(
                        Row.of("small", (byte) -128, "real", 3.0, "size", "S").withType("Row"));
    }

    @Test
    void bytesAndEventsDoNotMix() {
        log.stream("orders", Order.class);
        EventStream raw = log.stream("orders");
        assertThatThrownBy(() -> raw.append("text")).hasMessageContaining("is typed, and takes no bytes");
        assertThatThrownBy(() -> raw.append(Batch.of("text"))).hasMessageContaining("takes no bytes");
        assertThat(raw.endOffset()).isZero();

        EventStream bytes = log.createStream("bytes");
        assertThatThrownBy(() -> log.stream("bytes", Order.class)).hasMessageContaining("holds bytes");
        assertThatThrownBy(bytes::rows).hasMessageContaining("holds bytes");
        assertThat(bytes.schema()).isEmpty();
    }

    @Test
    void aSmallEntryThatWouldFillTheHeapAsColumnsIsRefused() {
        Field[] wide = IntStream.range(0, 200)
                .mapToObj(i -> Field.of("f" + i, Scalar.INT))
                .toArray(Field[]::new);
        FieldType items = FieldType.listOf(FieldType.optional(FieldType.recordOf(wide)));
        TypedStream<Row> rows =
                log.stream("rows", Schema.builder().field("items", items).build());
        assertThatThrownBy(() -> rows.append(Row.of("items", Collections.nCopies(200_000, null))))
                .hasMessageContaining("'Row.items' holds 40000000 values");
    }
}
