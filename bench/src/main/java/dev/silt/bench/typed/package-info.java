/** The {@code typed} suite: streams of records, and the columns that they are sealed into. */
@NullMarked
package dev.silt.bench.typed;

import org.jspecify.annotations.NullMarked;
