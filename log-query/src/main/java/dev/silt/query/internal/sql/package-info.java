/** Translates SQL. JSqlParser finds a statement's structure, and the translation must account for its every token. */
@NullMarked
package dev.silt.query.internal.sql;

import org.jspecify.annotations.NullMarked;
