/** The accounts of a small bank, and the event stores that are compared on them. */
@NullMarked
package dev.silt.bench.account;

import org.jspecify.annotations.NullMarked;
