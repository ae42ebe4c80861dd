/** What stands between any format and a stream. */
@NullMarked
package dev.silt.formats.internal;

import org.jspecify.annotations.NullMarked;
