/** From rows and columns to shapes, whatever file they came in: which column gives which field, and what each row is. */
@NullMarked
package dev.hitbox.io.table;

import org.jspecify.annotations.NullMarked;
