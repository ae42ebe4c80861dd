/** From a key to the offsets of its versions: immutable runs on disk, each for a range of offsets, and a table in memory. */
@NullMarked
package dev.silt.index.internal.keys;

import org.jspecify.annotations.NullMarked;
