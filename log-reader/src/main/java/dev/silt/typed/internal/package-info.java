/**
 * Typed entries in their three forms: the caller's objects, the bytes of a row, and a {@link
 * dev.silt.typed.internal.Chunk} of columns. Objects are encoded to rows and decoded from chunks; rows are shredded
 * into chunks and assembled from them.
 */
@NullMarked
package dev.silt.typed.internal;

import org.jspecify.annotations.NullMarked;
