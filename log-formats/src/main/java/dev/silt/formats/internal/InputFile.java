package dev.silt.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.formats.Format;
import dev.silt.ops.Progress;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** What is imported. It can be read more than once, so input that is not a plain file is first copied to one. */
public final class InputFile implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int PROGRESS_BYTES = 1 << 20;

    private final String name;
    private final Progress progress;
    private final List<Path> temporaries = new ArrayList<>();
    private Path path;

    public InputFile(Path path, Progress progress) throws IOException {
        name = path.toString();
        this.progress = progress;
        this.path = path;
        if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
            try (InputStream pipe = Files.newInputStream(path)) {
                this.path = spool(pipe);
            }
        }
    }

    public InputFile(InputStream in, Progress progress) throws IOException {
        name = "the input";
        this.progress = progress;
        path = spool(in);
    }

    private Path spool(InputStream in) throws IOException {
        Path file = Files.createTempFile("silt-import", null);
        temporaries.add(file);
        try (OutputStream out = Files.newOutputStream(file)) {
            in.transferTo(out);
        } catch (IOException e) {
            close();
            throw e;
        }
        return file;
    }

    /** For messages. */
    public String name() {
        return name;
    }

    public Progress progress() {
        return progress;
    }

    /** By its first bytes. */
    public Format guessFormat() throws IOException {
        if (Files.isDirectory(path)) {
            return Format.SLOP;
        }
        try (InputStream in = open()) {
            String start = new String(in.readNBytes(256), UTF_8).replace("\uFEFF", "");
            if (start.startsWith("PAR1") || start.startsWith("Obj\u0001")) {
                return start.startsWith("PAR1") ? Format.PARQUET : Format.AVRO;
            }
            return start.matches("(?s)\\s*(\\[\\s*)?\\{.*") ? Format.JSONL : Format.CSV;
        }
    }

    /** The bytes from the start, unzipped. Reading them reports progress. */
    public InputStream open() throws IOException {
        boolean zipped = isZipped();
        InputStream stored = new BufferedInputStream(counting(Files.newInputStream(path)), BUFFER_BYTES);
        return zipped ? new GZIPInputStream(stored, BUFFER_BYTES) : stored;
    }

    /** The file or directory itself, unzipped, for a reader that seeks. It reports progress itself. */
    public Path seekable() throws IOException {
        if (!Files.isDirectory(path) && isZipped()) {
            try (InputStream in = open()) {
                path = spool(in);
            }
        }
        return path;
    }

    private boolean isZipped() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return (in.read() | in.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
        }
    }

    private InputStream counting(InputStream in) throws IOException {
        long size = Files.size(path);
        return new FilterInputStream(in) {
            private long done;

            @Override
            public int read(byte[] target, int from, int length) throws IOException {
                int count = super.read(target, from, length);
                if (count > 0 && (done + count) / PROGRESS_BYTES > done / PROGRESS_BYTES) {
                    progress.update(Math.min(done + count, size - 1), size);
                }
                done += Math.max(count, 0);
                return count;
            }
        };
    }

    /** Says that all is done. */
    public void finish() throws IOException {
        long size = Files.size(path);
        progress.update(size, size);
    }

    @Override
    public void close() throws IOException {
        for (Path file : temporaries) {
            Files.deleteIfExists(file);
        }
    }
}
