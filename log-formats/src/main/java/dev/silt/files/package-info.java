/** Files into streams, and streams into files. */
@NullMarked
package dev.silt.files;

import org.jspecify.annotations.NullMarked;
