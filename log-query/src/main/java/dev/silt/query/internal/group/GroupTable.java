package dev.silt.query.internal.group;

import dev.silt.query.internal.data.Longs;
import dev.silt.query.internal.data.Type;
import dev.silt.query.internal.data.Vec;
import dev.silt.query.internal.data.VecBatch;
import dev.silt.query.internal.eval.Node;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups with their aggregates. One thread fills it; once it is finished, any number may absorb it. */
public final class GroupTable {

    private final Groups groups;
    private final Accumulator[] accumulators;

    public GroupTable(Grouping grouping) {

        groups = new Groups(grouping.keyTypes());
        accumulators = grouping.measures.stream()
                .map(measure -> Accumulator.of(measure.type(), measure.aggregates()))
                .toArray(Accumulator[]::new);
    }

    /** Adds batches to tables, for one thread. */
    public static final class Feeder {
        /** A batch of such values cannot overflow a long. */
        private static final int SUMMABLE_BITS = 52;

        private final Node[] inputs;
        private final Vec[] values;
        private final Vec[] present;
        private final int[] rows = new int[Vec.ROWS + 1];
        private final int[] presentGroups = new int[Vec.ROWS];

        /** @param inputs the {@link Grouping#inputs}, compiled */
        public Feeder(List<Node> inputs) {
            this.inputs = inputs.toArray(Node[]::new);
            values = new Vec[inputs.size()];
            present = inputs.stream().map(input -> new Vec(input.type())).toArray(Vec[]::new);
        }

        /** All is read before anything is added, so that a batch whose reading fails can be tried again. */
        public void add(VecBatch batch, GroupTable table) {
            for (int i = 0; i < inputs.length; i++) {
                values[i] = inputs[i].eval(batch);
            }
            int[] groups = table.groups.assign(values, batch.size());
            int first = inputs.length - table.accumulators.length;
            for (int i = first; i < inputs.length; i++) {
                boolean[] nulls = values[i].nulls;
                if (nulls == null) {
                    table.accumulators[i - first].add(values[i], groups, batch.size(), table.size());
                } else {
                    int size = dropNulls(values[i], nulls, groups, batch.size(), present[i]);
                    table.accumulators[i - first].add(present[i], presentGroups, size, table.size());
                }
            }
        }

        /**
         * Adds the rows that a mask does not rule out, without picking them first, which takes longer than summing them.
         * Returns false, having added nothing, unless the table has no keys and only counts and sums of plain columns.
         */
        public boolean addExcept(long[] masks, VecBatch batch, GroupTable table) {
            int size = batch.size();
            if (inputs.length != table.accumulators.length) {
                return false;
            }
            for (int i = 0; i < inputs.length; i++) {
                if (!inputs[i].isFree()) {
                    return false;
                }
                values[i] = inputs[i].eval(batch);
                if (values[i].nulls != null
                        || !table.accumulators[i].takesTotal(values[i])
                        || (!(table.accumulators[i] instanceof Counts)
                                && Longs.bits(values[i].longs, size) > SUMMABLE_BITS)) {
                    return false;
                }
            }
            int count = size + (int) Longs.sum(masks, size);
            for (int i = 0; i < inputs.length; i++) {
                Accumulator accumulator = table.accumulators[i];
                long sum = accumulator instanceof Counts ? 0 : Longs.sumExcept(values[i].longs, masks, size);
                accumulator.addTotal(values[i], count, sum);
            }
            return true;
        }

        private int dropNulls(Vec source, boolean[] nulls, int[] groups, int size, Vec target) {
            if (source.type.isLong() || source.type == Type.DOUBLE) {
                System.arraycopy(groups, 0, presentGroups, 0, size);
                return target.takeNumbers(source, size, presentGroups);
            }
            int count = 0;
            for (int i = 0; i < size; i++) {
                rows[count] = i;
                presentGroups[count] = groups[i];
                count += nulls[i] ? 0 : 1;
            }
            target.gather(source, rows, count);
            return count;
        }
    }

    public int size() {
        return groups.size();
    }

    public void absorb(GroupTable other) {
        int[] mapping = groups.absorb(other.groups);
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].absorb(other.accumulators[i], mapping, size());
        }
    }

    public void finish() {
        groups.finish();
    }

    public long bytes() {
        long bytes = groups.bytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.bytes();
        }
        return bytes;
    }

    /** Passes the groups on as batches, whose columns are those of the {@link Grouping}. */
    public void forEachBatch(Grouping grouping, Consumer<VecBatch> consumer) {
        GroupBatch batch = new GroupBatch(grouping);
        for (int first = 0; first < size(); first += Vec.ROWS) {
            batch.moveTo(first);
            consumer.accept(batch);
        }
    }

    private @Nullable Object value(Grouping grouping, int column, int group) {
        int keys = grouping.keys().size();
        if (column < keys) {
            return groups.key(column, group);
        }
        Grouping.Result result = grouping.results.get(column - keys);
        return accumulators[result.measure()].result(result.aggregate(), group);
    }

    private final class GroupBatch extends VecBatch {
        private final Grouping grouping;
        private final Vec[] columns;
        private int first;

        GroupBatch(Grouping grouping) {
            super(grouping.columnCount());
            this.grouping = grouping;
            columns = IntStream.range(0, grouping.columnCount())
                    .mapToObj(column -> new Vec(grouping.typeOf(column)))
                    .toArray(Vec[]::new);
        }

        void moveTo(int newFirst) {
            first = newFirst;
            start(Math.min(Vec.ROWS, groups.size() - first));
        }

        @Override
        protected Vec fetch(int column) {
            return columns[column].fill(size(), row -> value(grouping, column, first + rows()[row]));
        }
    }
}
