/** Slop tables, in and out. */
@NullMarked
package dev.silt.formats.internal.slop;

import org.jspecify.annotations.NullMarked;
