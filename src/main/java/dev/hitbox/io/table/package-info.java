/**
 * From rows and columns to shapes, whatever file they came in. Start reading at {@code TableReader}.
 *
 * <ul>
 *   <li>A format supplies a {@code Header} and a {@code Sample}, and then each {@code Row}.
 *   <li>{@code Columns} decides once which column has which {@code Role}, with {@code ColumnInference}.
 *   <li>{@code RowShapes} reads a row's shape, a {@code TagReader} its tags, and {@code UnusedColumns} the rest.
 *   <li>{@code BoxRows} is the one shortcut, for rows of boxes and points.
 * </ul>
 */
@NullMarked
package dev.hitbox.io.table;

import org.jspecify.annotations.NullMarked;
