package dev.silt.internal;

import dev.silt.index.internal.StreamFiles;
import dev.silt.index.internal.keys.KeyRun;
import dev.silt.index.internal.keys.KeySpace;
import dev.silt.index.internal.keys.RunChain;
import dev.silt.index.internal.keys.RunName;
import dev.silt.reader.internal.StreamDescriptor;
import dev.silt.storage.CorruptionException;
import dev.silt.storage.SiltException;
import dev.silt.storage.Storage;
import java.nio.file.Path;
import java.util.List;

/** Copies the last versions of trimmed keys, which the entries that a backup holds cannot tell. */
final class TrimmedKeysBackup {
    private static final int ATTEMPTS = 4;

    private TrimmedKeysBackup() {}

    /** The source may be merging them meanwhile. */
    static void run(StreamDescriptor source, StreamFiles copy, long firstOffset) {
        for (int attempt = 1; ; attempt++) {
            try {
                copyChain(source, copy, firstOffset);
                return;
            } catch (SiltException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static void copyChain(StreamDescriptor source, StreamFiles copy, long firstOffset) {
        Storage storage = source.storage();
        Path directory = source.files().trimmedKeys();
        List<RunName> all = RunName.list(storage, directory);
        long covered = 0;
        for (RunName name : RunName.chain(all, 0)) {
            Path target = name.in(copy.trimmedKeys());
            if (!storage.exists(target)) {
                RunChain into = new RunChain(KeySpace.of(storage, source.id()), copy.trimmedKeys());
                try (KeyRun run = new KeyRun(into.space(), name.in(directory), name)) {
                    new RunStore(into, () -> Long.MAX_VALUE).write(name, run.all(), run.keys());
                }
            }
            covered = name.to();
        }
        if (!all.isEmpty() && covered < firstOffset) {
            throw CorruptionException.missing(new RunName(covered, firstOffset).in(directory));
        }
    }
}
