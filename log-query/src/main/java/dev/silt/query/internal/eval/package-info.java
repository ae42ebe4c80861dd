/** Expressions, compiled to loops over batches. What is compiled is for one thread. */
@NullMarked
package dev.silt.query.internal.eval;

import org.jspecify.annotations.NullMarked;
