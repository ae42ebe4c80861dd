/**
 * Write-once tables in Slop's format, one file per column. Declare each {@link dev.silt.columns.Column}, write with a
 * {@link dev.silt.columns.TableWriter}, and read with a {@link dev.silt.columns.Table}.
 */
@NullMarked
package dev.silt.columns;

import org.jspecify.annotations.NullMarked;
