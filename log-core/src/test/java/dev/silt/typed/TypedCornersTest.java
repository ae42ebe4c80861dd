package dev.silt.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.EventLog;
import dev.silt.TypedStream;
import dev.silt.schema.EventType;
import dev.silt.schema.Field;
import dev.silt.schema.FieldType;
import dev.silt.schema.Row;
import dev.silt.schema.Scalar;
import dev.silt.schema.Schema;
import dev.silt.schema.SchemaException;
import dev.silt.stream.ColumnScan;
import dev.silt.stream.TypedView;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedCornersTest {
    record Item(int id) {}

    record Tagged(int id, Optional<List<String>> tags) {}

    @TempDir
    Path directory;

    private static Schema schema(Field... fields) {
        return Schema.of(EventType.of("Item", fields));
    }

    @Test
    void aReaderAheadOfTheWriterRefusesAFieldThatArrivesAsAnotherType() {
        Map<FieldType, Object> others = Map.of(
                Scalar.STRING, "a", FieldType.mapOf(Scalar.STRING), Map.of("k", "a"), FieldType.recordOf(), Row.of());
        try (EventLog log = EventLog.open(directory)) {
            others.forEach((type, value) -> {
                String name = "s" + log.streamNames().size();
                TypedView<Tagged> ahead = log.stream(name, Item.class).raw().as(Tagged.class);
                log.stream(name, schema(Field.of("id", Scalar.INT), Field.of("tags", FieldType.optional(type))))
                        .append(Row.of("id", 1, "tags", value));
                assertThatThrownBy(() -> ahead.get(0))
                        .isInstanceOf(SchemaException.class)
                        .hasMessageContaining("'Tagged.tags'");
            });
        }
    }

    @Test
    void aDefaultIsComparedByValueAndDoesNotHideAChangeOfType() {
        Field id = Field.of("id", Scalar.INT);
        try (EventLog log = EventLog.open(directory)) {
            log.stream("s", schema(id)).append(Row.of("id", 1));
            log.stream("s", schema(id, Field.of("rate", Scalar.INT).withDefault("3")));
            assertThatThrownBy(() -> log.stream("s", schema(id, Field.of("rate", Scalar.DATE))))
                    .hasMessageContaining("'Item.rate'");
            TypedStream<Row> widened =
                    log.stream("s", schema(id, Field.of("rate", Scalar.DOUBLE).withDefault("3.0")));
            assertThat(widened.get(0).orElseThrow().value().get("rate")).isEqualTo(3.0);
        }
    }

    @Test
    void aColumnOfIntsAndFloatsHoldsTheValuesOfTheRowsAsDoubles() {
        EventType counted = EventType.of("Counted", Field.of("n", Scalar.INT));
        try (EventLog log = EventLog.open(directory)) {
            log.stream("s", Schema.of(counted, EventType.of("Weighed")))
                    .append(Row.of().withType("Weighed"));
            log.stream(
                            "s",
                            Schema.of(
                                    counted,
                                    EventType.of(
                                            "Weighed",
                                            Field.of("n", Scalar.FLOAT).withDefault("0.1"))))
                    .appendAll(List.of(
                            Row.of().withType("Weighed"),
                            Row.of("n", Integer.MAX_VALUE).withType("Counted")));
            ColumnScan scan = log.stream("s").columns(0, "n");
            assertThat(scan.next()).isTrue();
            assertThat(scan.column("n").doubles()).startsWith(0.1f, 0.1f, Integer.MAX_VALUE);
        }
    }

    @Test
    void aMapThatStandsForARecordNeedsNamesAsKeys() {
        try (EventLog log = EventLog.open(directory)) {
            TypedStream<Row> stream = log.stream("s", schema(Field.of("place", FieldType.recordOf())));
            assertThatThrownBy(() -> stream.append(Row.of("place", Collections.singletonMap(null, 1))))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("'Item.place'");
        }
    }

    @Test
    void theWidestRecordsThatJavaAllowsReadBack() throws Exception {
        String longs = IntStream.range(0, 126).mapToObj(i -> "long f" + i).collect(Collectors.joining(", "));
        Path source = Files.writeString(
                directory.resolve("Wide.java"),
                "record Wide(%s, int last) {} record Widest(%s, long last) {}".formatted(longs, longs));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Map<String, Object> values = new HashMap<>(Map.of("last", 7));
        IntStream.range(0, 126).forEach(i -> values.put("f" + i, i));
        try (URLClassLoader classes =
                        new URLClassLoader(new URL[] {directory.toUri().toURL()});
                EventLog log = EventLog.open(directory.resolve("log"))) {
            for (String name : List.of("Wide", "Widest")) {
                Class<?> type = classes.loadClass(name);
                log.stream("s", Schema.of(type)).append(Row.from(values));
                assertThat(log.stream("s", type).get(0).orElseThrow().value().toString())
                        .startsWith(name + "[f0=0, f1=1,")
                        .endsWith("f125=125, last=7]");
            }
        }
    }
}
