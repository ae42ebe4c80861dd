/** CSV and TSV, in and out. */
@NullMarked
package dev.silt.formats.internal.csv;

import org.jspecify.annotations.NullMarked;
