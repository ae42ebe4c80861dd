/** JSON Lines and JSON arrays, in and out. */
@NullMarked
package dev.silt.formats.internal.json;

import org.jspecify.annotations.NullMarked;
