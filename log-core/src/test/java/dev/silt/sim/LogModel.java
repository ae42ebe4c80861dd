package dev.silt.sim;

import static dev.silt.sim.Violation.require;

import dev.silt.stream.ReadableStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The streams that a log must or may hold. After a delete or a create that was cut off, a name can have several. */
final class LogModel {
    private final List<StreamModel> streams = new ArrayList<>();
    private int serial;
    private final Set<String> appending = new HashSet<>();
    private boolean exists;

    LogModel copy() {
        LogModel copy = new LogModel();
        streams.forEach(stream -> copy.streams.add(stream.copy()));
        copy.appending.addAll(appending);
        copy.serial = serial;
        copy.exists = exists;
        return copy;
    }

    boolean exists() {
        return exists;
    }

    void opened() {
        exists = true;
    }

    StreamModel attemptCreate(String name, StreamKind kind, boolean hasKeys) {
        streams.add(new StreamModel(name, kind, kind.options(serial++), hasKeys));
        return streams.getLast();
    }

    void created(StreamModel stream) {
        deleted(stream.name);
        streams.add(stream);
        stream.setMustExist(true);
    }

    void attemptAppend(String name) {
        appending.add(name);
    }

    /** Whether a stream has been appended to since anybody last tried to close it. */
    boolean isAppending(String name) {
        return appending.contains(name);
    }

    void attemptClose() {
        appending.clear();
    }

    void attemptDelete(String name) {
        appending.remove(name);
        streams.stream().filter(stream -> stream.name.equals(name)).forEach(stream -> stream.setMustExist(false));
    }

    void deleted(String name) {
        streams.removeIf(stream -> stream.name.equals(name));
    }

    void cutPower() {
        streams.forEach(StreamModel::cutPower);
    }

    void checkNames(List<String> names) {
        for (StreamModel stream : streams) {
            require(!stream.mustExist() || names.contains(stream.name), "'%s' is gone", stream.name);
        }
    }

    StreamModel of(ReadableStream found) {
        List<StreamModel> candidates = streams.stream()
                .filter(stream -> stream.name.equals(found.name()))
                .toList();
        boolean isDecided = candidates.stream().anyMatch(StreamModel::mustExist);
        return candidates.stream()
                .filter(stream ->
                        stream.options.segmentSize() == found.options().segmentSize()
                                && stream.mustExist() == isDecided)
                .findFirst()
                .orElseThrow(() -> new Violation("'" + found.name() + "' is back after it was deleted"));
    }
}
