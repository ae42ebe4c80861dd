/** The threads of a fold, and what passes between them. */
@NullMarked
package dev.silt.query.internal;

import org.jspecify.annotations.NullMarked;
