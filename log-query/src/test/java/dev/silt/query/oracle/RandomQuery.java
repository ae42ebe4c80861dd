package dev.silt.query.oracle;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded SELECT, and how closely each of its columns must agree. */
final class RandomQuery {
    private static final List<String> EXACT_AGGREGATES = List.of(
            "count(*)",
            "count(*)",
            "count({any})",
            "count(distinct {any})",
            "sum({int})",
            "sum({decimal})",
            "min({any})",
            "max({any})",
            "(max({int}) - min({int}))",
            "(sum({int}) / count(*))",
            "round(max({finite}), 1)");
    private static final List<String> CONDITIONS_ON_GROUPS = List.of(
            "count(*) {op} {positive}",
            "sum({int}) > {anOffset}",
            "max({double}) {op} {special}",
            "min({text}) < {aText} or count(small) = 0",
            "max({any}) is not null");

    final List<Closeness> closeness = new ArrayList<>();

    private final Random random;
    private final Grammar grammar;
    private final List<String> selected = new ArrayList<>();
    private final List<String> order = new ArrayList<>();
    private final List<String> tieBreakers = new ArrayList<>();
    private final String body;
    private String limit = "";

    RandomQuery(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        grammar = new Grammar(random);
        int shape = random.nextInt(100);
        body = shape < 30 ? rows() : shape < 40 ? distinct() : shape < 98 ? groups() : largeSum();
    }

    String sql() {
        return sql(order);
    }

    /** Silt breaks ties by offset or by group. DuckDB must be told to. */
    String sqlWithTiesBroken() {
        return sql(Stream.concat(order.stream(), tieBreakers.stream()).toList());
    }

    private String sql(List<String> sorts) {
        return body + (sorts.isEmpty() ? "" : " order by " + String.join(", ", sorts)) + limit;
    }

    private String rows() {
        repeat(1, 4, () -> select("{any}", Closeness.EXACT));
        repeat(0, 2, () -> sortBy(random.nextBoolean() ? grammar.expand("{any}", 1) : anyAlias()));
        tieBreakers.add("_offset");
        limit(85);
        return "select " + from();
    }

    private String distinct() {
        repeat(1, 2, () -> tieBreakers.add(select("{any}", Closeness.EITHER_ZERO)));
        repeat(0, 1, () -> sortBy(anyAlias()));
        limit(70);
        return "select distinct " + from();
    }

    private String groups() {
        repeat(0, 3, () -> tieBreakers.add(select("{any}", Closeness.EITHER_ZERO)));
        String keys = IntStream.range(0, selected.size())
                .mapToObj(i -> grammar.pick(List.of(selected.get(i), "c" + i, Integer.toString(i + 1))))
                .collect(joining(", "));
        repeat(1, 3, () -> select(grammar.pick(EXACT_AGGREGATES), Closeness.EITHER_ZERO));
        repeat(0, 2, () -> sortBy(anyAlias()));
        repeat(
                0,
                1,
                () -> select(
                        grammar.pick(List.of("sum({finite})", "avg({finite})", "sum(wild)", "avg(ratio)")),
                        Closeness.SUMMED));
        repeat(0, 1, () -> select(grammar.pick(List.of("avg({int})", "avg({decimal})")), Closeness.DIVIDED));
        limit(70);
        String having =
                random.nextInt(4) == 0 ? " having " + grammar.expand(grammar.pick(CONDITIONS_ON_GROUPS), 1) : "";
        return "select " + from() + (keys.isEmpty() ? "" : " group by " + keys) + having;
    }

    /** DuckDB sums in 128 bits. Silt must fail just when the sum needs more than 64. */
    private String largeSum() {
        select("sum(big)", Closeness.EXACT);
        return "select sum(big) from t where _key = " + grammar.expand("{aKey}", 0);
    }

    private String from() {
        List<String> conditions = new ArrayList<>();
        repeat(0, 1, () -> conditions.add(grammar.expand("{range}", 0)));
        repeat(0, 1, () -> conditions.add(grammar.expand(random.nextInt(3) == 0 ? "{range}" : "{bool}", 2)));
        return IntStream.range(0, selected.size())
                        .mapToObj(i -> selected.get(i) + " as c" + i)
                        .collect(joining(", ")) + " from t"
                + (conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions));
    }

    private String select(String rule, Closeness howClose) {
        selected.add(grammar.expand(rule, random.nextInt(3)));
        closeness.add(howClose);
        return "c" + (selected.size() - 1);
    }

    private String anyAlias() {
        return "c" + random.nextInt(selected.size());
    }

    private void sortBy(String key) {
        order.add(key
                + grammar.pick(List.of("", " asc", " desc"))
                + grammar.pick(List.of("", "", " nulls first", " nulls last")));
    }

    private void limit(int percent) {
        if (random.nextInt(100) < percent) {
            limit = " limit " + grammar.pick(List.of(1, 10, 100, 300, 1100))
                    + (random.nextInt(5) == 0 ? " offset " + random.nextInt(20) : "");
        }
    }

    private void repeat(int least, int most, Runnable step) {
        IntStream.range(0, random.nextInt(least, most + 1)).forEach(_ -> step.run());
    }
}
