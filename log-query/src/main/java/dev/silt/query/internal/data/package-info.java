/** The values that a query works on, a batch at a time. */
@NullMarked
package dev.silt.query.internal.data;

import org.jspecify.annotations.NullMarked;
