package dev.silt.query.internal.run;

import dev.silt.query.internal.data.Cache;
import java.util.function.BooleanSupplier;

/** How a query is run. None of it changes the answer. */
public record Settings(int threads, boolean skipping, Cache cache, long memoryLimit, BooleanSupplier isCancelled) {}
