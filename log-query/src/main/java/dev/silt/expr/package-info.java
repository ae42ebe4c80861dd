/** The expressions that queries are made of. */
@NullMarked
package dev.silt.expr;

import org.jspecify.annotations.NullMarked;
