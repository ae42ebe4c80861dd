package dev.silt.bench.typed;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Reads a whole sealed store, in order, from the page cache. */
public class ReadRecordsBenchmark extends TradeState {
    @Param("RECORDS")
    Reading reading = Reading.RECORDS;

    @Setup
    public void open() throws Exception {
        openEmpty();
        fill();
        store.seal();
        directory.sync();
    }

    @Benchmark
    public void read() throws Exception {
        reading.readAndCheck(store, expected);
    }

    @TearDown
    public void close() throws Exception {
        discard();
    }
}
