package dev.silt;

import static dev.silt.stream.SegmentInfo.State.ACTIVE;
import static dev.silt.stream.SegmentInfo.State.ROLLED;
import static dev.silt.stream.SegmentInfo.State.SEALED;

import dev.silt.reader.ReadOnlyLog;
import dev.silt.stream.Compression;
import dev.silt.stream.Entry;
import dev.silt.stream.ReadableStream;
import dev.silt.stream.SegmentInfo;
import dev.silt.stream.StreamOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A stream of some content, stored in some form and read in some way, beside the entries that it must yield. */
public final class StreamFixture implements AutoCloseable {
    static final String NAME = "orders";
    static final int SEGMENTS = 3;
    static final int ENTRIES_PER_SEGMENT = 601;
    static final int MIDDLE = SEGMENTS * ENTRIES_PER_SEGMENT / 2;

    /** What a stream holds. Each kind of stream has one, and so comes under the whole reader contract. */
    public interface Content {
        EventStream create(EventLog log, String name, StreamOptions options);

        /** Appends the entry for an offset, and returns it as a reader must see it. */
        Entry append(EventLog log, String name, long offset);
    }

    enum Form {
        ONE_ACTIVE_SEGMENT,
        ROLLED_SEGMENTS,
        SEALED_RAW,
        SEALED_ZSTD,
        MIXED;

        Compression compression() {
            return switch (this) {
                case SEALED_RAW -> Compression.NONE;
                case SEALED_ZSTD -> Compression.ZSTD;
                default -> Compression.AUTO;
            };
        }

        List<SegmentInfo.State> states() {
            return switch (this) {
                case ONE_ACTIVE_SEGMENT -> List.of(ACTIVE);
                case ROLLED_SEGMENTS -> List.of(ROLLED, ROLLED, ROLLED, ACTIVE);
                case SEALED_RAW, SEALED_ZSTD -> List.of(SEALED, SEALED, SEALED, ACTIVE);
                case MIXED -> List.of(SEALED, ROLLED, ACTIVE);
            };
        }
    }

    private final Content content;
    private final Form form;
    private final Access access;
    private final List<Entry> expected = new ArrayList<>();
    private EventLog log;
    private ReadOnlyLog readOnly;
    private EventStream writer;

    private StreamFixture(Content content, Form form, Access access) {
        this.content = content;
        this.form = form;
        this.access = access;
    }

    static List<StreamFixture> inEveryForm(Content... contents) {
        List<StreamFixture> fixtures = new ArrayList<>();
        for (Content content : contents) {
            for (Form form : Form.values()) {
                for (Access access : Access.values()) {
                    fixtures.add(new StreamFixture(content, form, access));
                }
            }
        }
        return fixtures;
    }

    void build(Path directory) {
        log = EventLog.open(directory, Samples.BY_HAND);
        writer = content.create(log, NAME, StreamOptions.defaults().withCompression(form.compression()));
        for (int part = 0; part < SEGMENTS; part++) {
            for (int i = 0; i < ENTRIES_PER_SEGMENT; i++) {
                append();
            }
            switch (form.states().get(Math.min(part, form.states().size() - 1))) {
                case ACTIVE -> writer.sync();
                case ROLLED -> writer.roll();
                default -> writer.seal();
            }
        }
        readOnly = ReadOnlyLog.open(directory);
    }

    Entry append() {
        expected.add(content.append(log, NAME, expected.size()));
        return expected.getLast();
    }

    EventStream writer() {
        return writer;
    }

    ReadableStream stream() {
        return access.stream(log, readOnly, NAME);
    }

    Form form() {
        return form;
    }

    List<Entry> expected() {
        return List.copyOf(expected);
    }

    @Override
    public void close() {
        readOnly.close();
        log.close();
    }

    @Override
    public String toString() {
        return content + ", " + form + ", " + access;
    }
}
