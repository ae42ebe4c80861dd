/** Avro data files, in and out. */
@NullMarked
package dev.silt.formats.internal.avro;

import org.jspecify.annotations.NullMarked;
