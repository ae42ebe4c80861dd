/** The same SQL to Silt and to DuckDB, and a fold beside awk. */
@NullMarked
package dev.silt.bench.query;

import org.jspecify.annotations.NullMarked;
