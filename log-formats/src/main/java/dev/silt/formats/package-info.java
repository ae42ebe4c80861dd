/** The kinds of file that Silt imports and exports, and what those report. */
@NullMarked
package dev.silt.formats;

import org.jspecify.annotations.NullMarked;
