/** Reads a stream's columns as batches, and skips what cannot match. */
@NullMarked
package dev.silt.query.internal.scan;

import org.jspecify.annotations.NullMarked;
