/** Runs of one column's values in memory: what encodings are written from and read into. */
@NullMarked
package dev.silt.columns.internal.vector;

import org.jspecify.annotations.NullMarked;
