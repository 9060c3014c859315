/** Shapes from tables as spreadsheets and scripts save them, and pairs as a table. */
@NullMarked
package dev.hitbox.io.csv;

import org.jspecify.annotations.NullMarked;
