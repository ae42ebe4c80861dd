/** Computations over a range of a stream. */
@NullMarked
package dev.silt.query;

import org.jspecify.annotations.NullMarked;
