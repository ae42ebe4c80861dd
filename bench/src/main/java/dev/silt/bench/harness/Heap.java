package dev.silt.bench.harness;

import java.lang.management.ManagementFactory;

/** This JVM's heap. */
public final class Heap {
    private Heap() {}

    /** What is in use after a full collection. */
    public static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
