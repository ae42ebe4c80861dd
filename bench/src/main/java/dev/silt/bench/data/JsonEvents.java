package dev.silt.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Real events, a line each. A line recurs after 4.9 MB, which is beyond every subject's compression window. */
public final class JsonEvents {
    private static final List<String> FILES = List.of("spark-task-events.jsonl", "usgs-earthquakes.jsonl");

    private JsonEvents() {}

    public static Payloads load() {
        Path directory = RealData.directory("jsonl");
        List<byte[]> lines = new ArrayList<>();
        try {
            for (String file : FILES) {
                Files.readAllLines(directory.resolve(file)).forEach(line -> lines.add(line.getBytes(UTF_8)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Payloads(lines);
    }
}
