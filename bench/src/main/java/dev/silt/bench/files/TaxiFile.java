package dev.silt.bench.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.bench.data.RealData;
import dev.silt.bench.harness.Scratch;
import dev.silt.stream.ReadableStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The taxi trips several times over under one header, and what they add up to. */
record TaxiFile(Path path, Totals totals) {
    static final String AMOUNT = "total_amount";

    record Totals(long trips, long cents) {
        /** Without any of Silt's code. The file has no quotes. */
        static Totals of(Path csv) throws IOException {
            try (var lines = Files.newBufferedReader(csv)) {
                int column = List.of(lines.readLine().split(",", -1)).indexOf(AMOUNT);
                return of(lines.lines().map(line -> Double.valueOf(line.split(",", -1)[column])));
            }
        }

        static Totals of(ReadableStream stream) {
            try (var trips = stream.rows().entries()) {
                return of(trips.map(trip -> trip.value().get(AMOUNT, Number.class)));
            }
        }

        private static Totals of(Stream<? extends Number> amounts) {
            var cents = amounts.mapToLong(amount -> Math.round(amount.doubleValue() * 100))
                    .summaryStatistics();
            return new Totals(cents.getCount(), cents.getSum());
        }
    }

    static Path original() {
        return RealData.directory("csv").resolve("nyc-taxi-2019-2020.csv");
    }

    static TaxiFile write(Scratch directory, long copies) throws IOException {
        String text = Files.readString(original());
        int body = text.indexOf('\n') + 1;
        byte[] trips = text.substring(body).getBytes(UTF_8);
        Path path = directory.path().resolve("trips.csv");
        try (OutputStream out = Files.newOutputStream(path)) {
            out.write(text.substring(0, body).getBytes(UTF_8));
            for (long copy = 0; copy < copies; copy++) {
                out.write(trips);
            }
        }
        directory.sync();
        Totals once = Totals.of(original());
        return new TaxiFile(path, new Totals(once.trips() * copies, once.cents() * copies));
    }

    double megabytes() {
        return path.toFile().length() / 1e6;
    }
}
