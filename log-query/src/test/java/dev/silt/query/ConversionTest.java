package dev.silt.query;

import static dev.silt.expr.Exprs.call;
import static dev.silt.expr.Exprs.column;
import static dev.silt.expr.Exprs.eq;
import static dev.silt.expr.Exprs.lt;
import static dev.silt.expr.Exprs.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silt.EventLog;
import dev.silt.TypedStream;
import dev.silt.expr.Expr;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values at the edges, which the random queries do not reach. */
class ConversionTest {
    record Reading(float rating, long count) {}

    private EventLog log;
    private TypedStream<Reading> readings;

    @BeforeEach
    void open(@TempDir Path directory) {
        log = EventLog.open(directory, Sales.OPTIONS);
        readings = log.stream("readings", Reading.class);
        readings.append(new Reading(4.1f, 3));
    }

    @AfterEach
    void close() {
        log.close();
    }

    private Object valueOf(Expr expr) {
        return Query.over(readings).select(expr).run().rows().getFirst().get(0);
    }

    private Object cast(Object operand, String type) {
        return valueOf(call("cast", value(operand), type));
    }

    @Test
    void aFloatEqualsTheNumberThatItWasWrittenAs() {
        assertThat(valueOf(eq("rating", 4.1))).isEqualTo(true);
        assertThat(valueOf(lt("rating", 4.1))).isEqualTo(false);
    }

    @Test
    void aDoubleBecomesTextWithoutAnExponentUnlessItIsFarFromOne() {
        assertThat(Stream.of(12345678.0, 0.0001, 1.5e-5, -1e16, -0.0, Double.NaN)
                        .map(number -> cast(number, "text")))
                .containsExactly("12345678.0", "0.0001", "1.5e-05", "-1e+16", "-0.0", "nan");
    }

    @Test
    void textBecomesANumberOnlyIfItIsOne() {
        assertThat(cast(" 2.5 ", "bigint")).isEqualTo(3L);
        assertThat(cast("-inf", "double")).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThatThrownBy(() -> cast("3d", "double")).hasMessage("'3d' is no value of type double");
    }

    @Test
    void aDecimalWithAHugeExponentIsRefusedAndNotWrittenOut() {
        for (String type : List.of("text", "bigint")) {
            assertThatThrownBy(() -> cast(new BigDecimal("1e999999999"), type))
                    .hasMessageContaining("too large an exponent");
        }
    }

    @Test
    void daysAreAddedToADateWithinTheCalendar() {
        Expr leapDay = value(LocalDate.of(2024, 2, 29));
        assertThat(valueOf(call("+", "count", leapDay))).isEqualTo(LocalDate.of(2024, 3, 3));
        assertThat(valueOf(call("-", leapDay, column("count")))).isEqualTo(LocalDate.of(2024, 2, 26));
        assertThatThrownBy(() -> valueOf(call("+", leapDay, 1L << 50))).hasMessageContaining("out of range");
    }

    @Test
    void havingMeansTheSelectedValueWhereItHasAColumnsName() {
        assertThat(Sql.run(
                                log::stream,
                                "select sum(count) * 2 as count from readings having count = 6 and max(count) = 3")
                        .rows())
                .hasSize(1);
    }

    @Test
    void deeplyNestedDefaultsAreEachWorkedOutOnce() {
        Expr nested = column("count");
        for (int depth = 0; depth < 60; depth++) {
            nested = call("coalesce", call("nullif", nested, 0), 1);
        }
        assertThat(valueOf(nested)).isEqualTo(3L);
    }
}
