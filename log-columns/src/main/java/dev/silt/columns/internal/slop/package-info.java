/** Every type and storage of Slop, written and read a block at a time. Not API. */
@NullMarked
package dev.silt.columns.internal.slop;

import org.jspecify.annotations.NullMarked;
