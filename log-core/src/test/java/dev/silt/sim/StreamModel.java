package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.Durability;
import dev.silt.stream.Entry;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.StreamOptions;
import java.util.ArrayList;
import java.util.List;

/** What was attempted on one stream, and how much of it was promised. */
final class StreamModel {
    final String name;
    final StreamKind kind;
    final StreamOptions options;
    final boolean hasKeys;
    final CheckpointModel checkpoints = new CheckpointModel();

    private List<List<Entry>> attempted = new ArrayList<>();
    private List<List<Entry>> dropped = List.of();
    private Durability mode = Durability.DURABLE;
    private boolean mustExist;
    private long acknowledged;
    private long durable;
    private long closedAt;
    private long trimmed;
    private long trimAttempted;
    private int schemaVersion;
    private long retention;
    private long retentionAttempted = 1 << 30;

    StreamModel(String name, StreamKind kind, StreamOptions options, boolean hasKeys) {
        this.name = name;
        this.kind = kind;
        this.options = options;
        this.hasKeys = hasKeys;
    }

    StreamModel copy() {
        StreamModel copy = new StreamModel(name, kind, options, hasKeys);
        copy.checkpoints.copyFrom(checkpoints);
        copy.attempted = new ArrayList<>(attempted);
        copy.dropped = dropped;
        copy.mode = mode;
        copy.mustExist = mustExist;
        copy.acknowledged = acknowledged;
        copy.durable = durable;
        copy.closedAt = closedAt;
        copy.trimmed = trimmed;
        copy.trimAttempted = trimAttempted;
        copy.schemaVersion = schemaVersion;
        copy.retention = retention;
        copy.retentionAttempted = retentionAttempted;
        return copy;
    }

    boolean isTyped() {
        return kind == StreamKind.TYPED;
    }

    boolean mustExist() {
        return mustExist;
    }

    void setMustExist(boolean promised) {
        mustExist = promised;
    }

    void attempt(List<Entry> batch, Durability durability) {
        attempted.add(batch);
        mode = durability;
    }

    /** The last attempt has returned. */
    void acknowledge() {
        mustExist = true;
        acknowledged = endOf(attempted.getLast());
        seen(acknowledged);
    }

    /** In the durable mode, nothing that anybody has seen may be taken back. */
    private void seen(long end) {
        if (mode == Durability.DURABLE) {
            promiseDurable(end);
        }
    }

    void promiseDurable(long end) {
        durable = Math.max(durable, end);
    }

    void closedCleanly() {
        closedAt = acknowledged;
        promiseDurable(acknowledged);
    }

    /** Damage before this offset must count as corruption, and not as a torn tail. */
    long closedAt() {
        return closedAt;
    }

    void attemptTrim(long before) {
        trimAttempted = Math.max(trimAttempted, before);
    }

    long trimAttempted() {
        return trimAttempted;
    }

    void trimmed(long firstOffset) {
        trimmed = firstOffset;
    }

    /** Each limit is higher than the last, and too high to drop anything. */
    long attemptRetention() {
        return ++retentionAttempted;
    }

    void retentionSet(long maxBytes) {
        retention = maxBytes;
    }

    void schemaStored(int version) {
        schemaVersion = version;
    }

    void cutPower() {
        acknowledged = durable;
    }

    /** The stream is known to end here, so what was attempted behind it must never come back. */
    void dropFrom(long end) {
        List<List<Entry>> behind =
                attempted.stream().filter(batch -> endOf(batch) > end).toList();
        if (!behind.isEmpty()) {
            dropped = behind;
            attempted = new ArrayList<>(attempted.subList(0, attempted.size() - behind.size()));
        }
    }

    /** The batch that was dropped at an offset, or an empty one. */
    List<Entry> droppedAt(long offset) {
        return dropped.stream()
                .filter(batch -> batch.getFirst().offset() == offset)
                .findFirst()
                .orElse(List.of());
    }

    /** What was acknowledged must be a prefix of what is read, and that a prefix of what was attempted. */
    List<Entry> check(ReadableStream stream) {
        require(stream.options().retention().maxBytes().orElse(0) >= retention, "'%s' has an old retention", name);
        int version = stream.schema().map(Envelope::versionOf).orElse(0);
        require(version >= schemaVersion, "'%s' has schema %s, but %s was promised", name, version, schemaVersion);
        long first = stream.firstOffset();
        long end = stream.endOffset();
        require(first >= trimmed, "'%s' starts at %s, but was trimmed to %s", name, first, trimmed);
        require(first <= trimAttempted, "'%s' starts at %s, past any trim", name, first);
        require(end >= acknowledged, "'%s' ends at %s, but %s entries were promised", name, end, acknowledged);
        require(
                end == 0 || attempted.stream().anyMatch(batch -> endOf(batch) == end),
                "'%s' ends at %s, where no attempted batch does",
                name,
                end);
        List<Entry> history = entriesBefore(end);
        List<Entry> expected = history.subList((int) first, history.size());
        List<Entry> read = (isTyped() ? stream.rows().entries().map(Envelope::unwrap) : stream.entries()).toList();
        require(read.equals(expected), "'%s' holds %s, not %s", name, read, expected);
        if (hasKeys) {
            Keys.check(stream, history, expected);
            checkpoints.check(stream);
        }
        seen(end);
        promiseDurable(stream.durableOffset());
        return read;
    }

    List<Entry> entriesBefore(long end) {
        return attempted.stream().flatMap(List::stream).limit(end).toList();
    }

    List<List<Entry>> batchesWithIds(long first, long end) {
        return attempted.stream()
                .filter(batch -> batch.getFirst().offset() >= first && endOf(batch) <= end)
                .filter(batch -> Keys.idOf(batch).isPresent())
                .toList();
    }

    private static long endOf(List<Entry> batch) {
        return batch.getLast().offset() + 1;
    }
}
