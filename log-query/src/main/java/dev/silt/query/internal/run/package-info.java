/** Plans a query, and runs it on all cores. */
@NullMarked
package dev.silt.query.internal.run;

import org.jspecify.annotations.NullMarked;
