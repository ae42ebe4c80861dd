package dev.silt.bench.files;

import dev.silt.EventLog;
import dev.silt.bench.files.TaxiFile.Totals;
import dev.silt.bench.harness.Check;
import dev.silt.bench.harness.ChildJvm;
import dev.silt.bench.harness.Figures;
import dev.silt.bench.harness.Heap;
import dev.silt.bench.harness.Row;
import dev.silt.bench.harness.Scratch;
import dev.silt.bench.harness.Stopwatch;
import dev.silt.bench.harness.Unit;
import dev.silt.files.Export;
import dev.silt.files.Import;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Imports and exports a file far larger than the heap. Running out of memory fails the workload. */
final class LargeFileProbe {
    private static final int HEAP_MEBIBYTES = 256;
    private static final long FILE_BYTES = 2L << 30;

    private LargeFileProbe() {}

    static List<Row> rows() {
        try (Scratch directory = Scratch.create()) {
            TaxiFile file = TaxiFile.write(directory, Math.ceilDiv(FILE_BYTES, Files.size(TaxiFile.original())));
            Path exported = directory.path().resolve("exported.csv");
            Figures figures = ChildJvm.withAllLibraries(LargeFileProbe.class)
                    .maxHeapMebibytes(HEAP_MEBIBYTES)
                    .run(file.path(), directory.path().resolve("log"), exported);
            Check.same("the exported totals", file.totals(), Totals.of(exported));
            return List.of(new Row("large-file", Unit.MEGABYTES)
                    .silt(figures.get("live") / 1e6)
                    .limit((HEAP_MEBIBYTES << 20) / 1e6)
                    .note("%,.0f MB of CSV under -Xmx%dm: imported in %.1f s, exported in %.1f s"
                            .formatted(file.megabytes(), HEAP_MEBIBYTES, figures.get("import"), figures.get("export")))
                    .note("the live heap at the end, with the log still open"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void main(String[] args) {
        try (EventLog log = EventLog.open(Path.of(args[1]))) {
            Stopwatch importing = new Stopwatch();
            Import.from(Path.of(args[0])).into(log, "trips");
            Figures.print("import", importing.seconds());
            Stopwatch exporting = new Stopwatch();
            Export.of(log.stream("trips")).to(Path.of(args[2]));
            Figures.print("export", exporting.seconds());
            Figures.print("live", (double) Heap.liveBytes());
        }
    }
}
