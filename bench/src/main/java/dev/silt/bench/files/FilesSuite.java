package dev.silt.bench.files;

import dev.silt.bench.harness.Settings;
import dev.silt.bench.harness.Suite;
import dev.silt.bench.harness.Workload;
import dev.silt.bench.typed.CsvSizes;
import java.util.List;

/** The workloads on imports and exports, and their targets. */
public record FilesSuite(Settings settings) implements Suite {
    public FilesSuite {
        settings.requireSubjectsAmong(List.of("silt", "duckdb"));
    }

    @Override
    public List<Workload> workloads() {
        Workload compared = new Workload("import-csv", () -> ImportProbe.rows(settings));
        return settings.includes("silt")
                ? List.of(
                        compared,
                        new Workload("size", CsvSizes::imported),
                        new Workload("large-file", LargeFileProbe::rows))
                : List.of(compared);
    }
}
