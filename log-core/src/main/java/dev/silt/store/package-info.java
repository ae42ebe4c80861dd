/** The results of appends to keys. */
@NullMarked
package dev.silt.store;

import org.jspecify.annotations.NullMarked;
