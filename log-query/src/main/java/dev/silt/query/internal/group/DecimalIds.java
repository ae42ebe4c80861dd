package dev.silt.query.internal.group;

import static java.util.Objects.requireNonNull;

import dev.silt.query.internal.data.Vec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For decimals, by value: 1.5 and 1.50 are one, which is shown with the most places that it has had. */
final class DecimalIds implements Ids {
    private static final int BYTES_PER_VALUE = 160;

    private final Map<@Nullable BigDecimal, Integer> ids = new HashMap<>();
    private final List<@Nullable BigDecimal> values = new ArrayList<>();

    @Override
    public void assign(Vec decimals, int size, int[] target) {
        for (int i = 0; i < size; i++) {
            target[i] = idOf((BigDecimal) decimals.get(i));
        }
    }

    private int idOf(@Nullable BigDecimal value) {
        int id = ids.computeIfAbsent(value == null ? null : value.stripTrailingZeros(), _ -> values.size());
        if (id == values.size()) {
            values.add(value);
        } else if (value != null
                && value.scale() > requireNonNull(values.get(id)).scale()) {
            values.set(id, value);
        }
        return id;
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public @Nullable Object value(int id) {
        return values.get(id);
    }

    @Override
    public int[] absorb(Ids other) {
        return ((DecimalIds) other).values.stream().mapToInt(this::idOf).toArray();
    }

    @Override
    public long bytes() {
        return (long) BYTES_PER_VALUE * values.size();
    }
}
