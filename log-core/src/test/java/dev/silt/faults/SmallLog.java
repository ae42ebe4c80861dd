package dev.silt.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.Access;
import dev.silt.Disk;
import dev.silt.EventLog;
import dev.silt.EventStream;
import dev.silt.PlainBytes;
import dev.silt.Samples;
import dev.silt.StreamFixture;
import dev.silt.reader.ReadOnlyLog;
import dev.silt.stream.Entry;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.StreamOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A cleanly closed log with segments of every form, which can be put back as it was. */
final class SmallLog {
    static final String STREAM = "orders";

    /** Within the second sealed segment. */
    static final int SCHEMA_CHANGE = 60;

    /** Where the segments end. The first is too small to be compressed, and the second is not. */
    private static final int SEALED_RAW = 32;

    private static final int SEALED_ZSTD = 92;
    private static final int ROLLED = 110;
    private static final int ROLLED_AGAIN = 112;
    private static final int SYNCED = 122;
    private static final int END = 131;

    private final Path directory;
    private final StreamFixture.Content content;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Path> paths;
    private final Map<Path, byte[]> files = new TreeMap<>();

    SmallLog(Path directory, StreamFixture.Content content) throws IOException {
        this.directory = directory;
        this.content = content;
        try (EventLog log = EventLog.open(directory, Samples.BY_HAND)) {
            content.create(log, STREAM, StreamOptions.defaults());
            fill(log, SEALED_RAW).seal();
            fill(log, SEALED_ZSTD).seal();
            fill(log, ROLLED).roll();
            fill(log, ROLLED_AGAIN).roll();
            fill(log, SYNCED).sync();
            fill(log, END);
        }
        paths = Disk.tree(directory).stream().sorted().toList();
        for (Path path : paths) {
            if (Files.isRegularFile(path)) {
                files.put(path, Files.readAllBytes(path));
            }
        }
        if (content instanceof PlainBytes) {
            assertThat(Disk.names(Crash.files(directory).sealed(0))).noneMatch(name -> name.endsWith(".zstd"));
            assertThat(Disk.names(Crash.files(directory).sealed(SEALED_RAW))).anyMatch(name -> name.endsWith(".zstd"));
        }
    }

    private EventStream fill(EventLog log, int end) {
        while (entries.size() < end) {
            entries.add(content.append(log, STREAM, entries.size()));
        }
        return log.stream(STREAM);
    }

    Path directory() {
        return directory;
    }

    StreamFixture.Content content() {
        return content;
    }

    List<Entry> entries() {
        return entries;
    }

    /** The intact bytes of each file. */
    Map<Path, byte[]> files() {
        return files;
    }

    Path activeRows() {
        return Crash.files(directory).rows(ROLLED_AGAIN);
    }

    List<Path> sealedDirectories() {
        return paths.stream().filter(path -> path.toString().endsWith(".slop")).toList();
    }

    /** Reads the stream in one of the two ways. */
    void read(Access access, Consumer<ReadableStream> reading) {
        try (EventLog log = access == Access.EVENT_LOG ? EventLog.open(directory, Samples.BY_HAND) : null;
                ReadOnlyLog readOnly = access == Access.READ_ONLY_LOG ? ReadOnlyLog.open(directory) : null) {
            reading.accept(access.stream(log, readOnly, STREAM));
        }
    }

    void restore() throws IOException {
        for (Path path : Disk.tree(directory).reversed()) {
            if (!paths.contains(path)) {
                Files.delete(path);
            }
        }
        for (Path path : paths) {
            if (files.containsKey(path)) {
                Files.write(path, files.get(path));
            } else if (!Files.exists(path)) {
                Files.createDirectory(path);
            }
        }
    }
}
