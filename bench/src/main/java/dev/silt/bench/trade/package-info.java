/** A six-field record, and the stores that are compared on it. */
@NullMarked
package dev.silt.bench.trade;

import org.jspecify.annotations.NullMarked;
