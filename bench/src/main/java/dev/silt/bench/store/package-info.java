/** The {@code store} suite: loading keys, and appending at their versions. */
@NullMarked
package dev.silt.bench.store;

import org.jspecify.annotations.NullMarked;
