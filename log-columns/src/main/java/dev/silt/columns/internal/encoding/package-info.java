/** Lossless encodings of typed columns, in small blocks that are read alone. docs/encodings.md gives the bytes. */
@NullMarked
package dev.silt.columns.internal.encoding;

import org.jspecify.annotations.NullMarked;
