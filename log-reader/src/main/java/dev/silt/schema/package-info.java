/** What the entries of a typed stream look like. */
@NullMarked
package dev.silt.schema;

import org.jspecify.annotations.NullMarked;
