/** Groups rows and aggregates them. Everything numbers what it has seen from 0, and can absorb another of its kind. */
@NullMarked
package dev.silt.query.internal.group;

import org.jspecify.annotations.NullMarked;
