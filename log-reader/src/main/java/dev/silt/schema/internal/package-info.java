/** What schemas need to know of Java's types. */
@NullMarked
package dev.silt.schema.internal;

import org.jspecify.annotations.NullMarked;
