/** Real files through the importer and the exporter. */
@NullMarked
package dev.silt.bench.files;

import org.jspecify.annotations.NullMarked;
