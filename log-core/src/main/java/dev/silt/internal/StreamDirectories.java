package dev.silt.internal;

import dev.silt.index.internal.StreamFiles;
import dev.silt.reader.internal.Head;
import dev.silt.reader.internal.HeadFile;
import dev.silt.reader.internal.LogDirectory;
import dev.silt.reader.internal.SchemaCopy;
import dev.silt.reader.internal.StreamDescriptor;
import dev.silt.storage.Directories;
import dev.silt.storage.Storage;
import java.nio.file.Path;

/** Makes and removes streams' directories. Each appears, and disappears, by one durable rename. */
final class StreamDirectories {
    private static final String DRAFT_PREFIX = "_";

    private StreamDirectories() {}

    static void create(LogDirectory log, StreamDescriptor stream, long firstOffset) {
        String name = stream.name();
        long id = stream.id();
        Storage storage = log.storage();
        StreamFiles draft = new StreamFiles(storage, draft(log, name));

        Head head = new Head(1, 0, Head.State.CLOSED, firstOffset, Head.Mark.startOf(firstOffset));

        removeDraft(log, draft.directory());
        storage.createDirectory(draft.directory());
        Directories.write(storage, draft.descriptor(), stream.encode());
        if (stream.isTyped()) {
            Directories.write(
                    storage,
                    draft.schemaCopy(),
                    SchemaCopy.encode(id, stream.schemas().versions()));
        }
        Directories.write(storage, draft.head(), HeadFile.encode(id, head));
        RowWriter.createEmpty(draft, id, firstOffset);
        storage.sync(draft.directory());
        Directories.publish(storage, draft.directory(), log.files(name).directory());
    }

    static void delete(LogDirectory log, String name) {
        Path doomed = draft(log, name);
        removeDraft(log, doomed);
        log.storage().rename(log.files(name).directory(), doomed);
        removeDraft(log, doomed);
    }

    /** Removes what a create or a delete left behind when it was cut off. */
    static void removeLeftovers(LogDirectory log) {
        for (String name : log.storage().list(log.path())) {
            if (name.startsWith(DRAFT_PREFIX) && name.endsWith(Directories.TEMPORARY_SUFFIX)) {
                removeDraft(log, log.path().resolve(name));
            }
        }
    }

    /** It may be a deleted stream, whose rename must not be undone once files have gone. */
    private static void removeDraft(LogDirectory log, Path draft) {
        if (log.storage().exists(draft)) {
            log.storage().sync(log.path());
            Directories.deleteTree(log.storage(), draft);
        }
    }

    private static Path draft(LogDirectory log, String name) {
        return log.path().resolve(DRAFT_PREFIX + "stream-" + name + Directories.TEMPORARY_SUFFIX);
    }
}
