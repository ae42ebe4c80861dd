package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.Batch;
import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.TypedBatch;
import dev.silt.TypedStream;
import dev.silt.schema.Row;
import dev.silt.sim.disk.Injected;
import dev.silt.storage.SiltException;
import dev.silt.stream.Entry;
import dev.silt.stream.Retention;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A real stream and its model, kept in step: the model hears of an attempt before the call, and of a promise after. */
final class CheckedStream {
    interface Entries {
        List<Entry> at(StreamKind kind, long offset, SplittableRandom random);
    }

    private final Machine machine;
    private final EventLog log;
    private final EventStream stream;
    private final StreamModel model;
    private final Durability durability;
    private TypedStream<Row> typed;
    private boolean hasAppended;
    private boolean mustRefuseAppends;

    CheckedStream(Machine machine, EventLog log, String name, Durability durability) {
        this.machine = machine;
        this.log = log;
        stream = log.stream(name);
        this.durability = durability;
        model = machine.model().of(stream);
    }

    void append(Entries entries) {
        if (model.isTyped() && typed == null) {
            keepSchema();
        }
        // Finishes a recovery that a full disk has put off. Only then is the old tail gone for good.
        send(List.of());
        require(!mustRefuseAppends, "'%s' takes appends after a failed sync", model.name);
        long end = stream.endOffset();
        model.dropFrom(end);
        List<Entry> batch = entries.at(model.kind, end, machine.random());
        machine.run().note("to '" + model.name + "' at " + end + ", " + batch.size() + " entries");
        machine.model().attemptAppend(model.name);
        model.attempt(batch, durability);
        try {
            long offset = send(batch);
            require(offset == end, "'%s' appended at %s, not at its end %s", model.name, offset, end);
        } catch (SiltException e) {
            if (Injected.isFullDisk(e)) {
                model.dropFrom(end);
            }
            throw e;
        }
        model.acknowledge();
        hasAppended = true;
    }

    /** The same bytes in the same place would bring the frames behind them back, if those could still validate. */
    void retryDropped() {
        append((kind, offset, random) -> {
            List<Entry> dropped = model.droppedAt(offset);
            return dropped.isEmpty() ? kind.single(offset, random) : dropped;
        });
    }

    private long send(List<Entry> entries) {
        if (model.isTyped()) {
            TypedBatch<Row> rows = typed.newBatch();
            entries.forEach(entry -> rows.add(Envelope.wrap(entry, typed.schema()), entry.metadata())
                    .at(entry.timestamp()));
            return typed.append(rows);
        }
        if (entries.size() == 1) {
            Entry only = entries.getFirst();
            return stream.append(only.timestamp(), only.data(), only.metadata());
        }
        Batch batch = new Batch();
        entries.forEach(entry -> batch.add(entry.data(), entry.metadata()).at(entry.timestamp()));
        return stream.append(batch);
    }

    void keepSchema() {
        declareSchema(schemaVersion());
    }

    /** If it fails, appends go on with the schema that they had. */
    void changeSchema() {
        if (model.isTyped()) {
            declareSchema(schemaVersion() + 1);
        }
    }

    private int schemaVersion() {
        return Envelope.versionOf(stream.schema().orElseThrow());
    }

    private void declareSchema(int version) {
        machine.run().note("schema " + version + " of '" + model.name + "'");
        typed = log.stream(model.name, Envelope.schema(version));
        model.schemaStored(version);
    }

    void roll() {
        stream.roll();
    }

    void seal() {
        stream.seal();
    }

    void sync() {
        stream.sync();
        model.promiseDurable(stream.endOffset());
    }

    void trim() {
        long first = stream.firstOffset();
        long end = stream.endOffset();
        long before = machine.oneIn(2) ? end : machine.random().nextLong(first, end + 1);
        model.attemptTrim(before);
        long newFirst = stream.trim(before);
        if (newFirst > first) {
            model.trimmed(newFirst);
        }
    }

    void setRetention() {
        long limit = model.attemptRetention();
        stream.setRetention(Retention.NONE.withMaxBytes(limit));
        model.retentionSet(limit);
    }

    /** Reading backward and seeking by time go through the indexes, which must agree with the scan. */
    void read() {
        List<Entry> scan = model.check(stream);
        Stream<Entry> backward = model.isTyped() ? stream.rows().backward().map(Envelope::unwrap) : stream.backward();
        require(backward.toList().equals(scan.reversed()), "'%s' reads differently backward", model.name);
        Instant time = Instant.EPOCH.plus(machine.random().nextInt(StreamKind.TIME_SPAN_MICROS), ChronoUnit.MICROS);
        long earlier = scan.stream()
                .takeWhile(entry -> entry.timestamp().isBefore(time))
                .count();
        long found = stream.offsetAt(time);
        require(found == stream.firstOffset() + earlier, "'%s' finds %s at offset %s", model.name, time, found);
    }

    void noteDurableOffset() {
        model.promiseDurable(stream.durableOffset());
    }

    void syncFailed(Path file) {
        mustRefuseAppends |= hasAppended
                && file.getParent().endsWith(model.name)
                && file.toString().endsWith(".log");
    }

    void closedCleanly() {
        if (hasAppended) {
            model.closedCleanly();
        }
    }
}
