/** Parquet files, on the parts of parquet-java that need no Hadoop. */
@NullMarked
package dev.silt.formats.internal.parquet;

import org.jspecify.annotations.NullMarked;
