/**
 * Names and numbers as text. {@link dev.hitbox.value.Names} matches a word whatever its case, and suggests the nearest
 * for one that is unknown. {@link dev.hitbox.value.NumberText} reads plain decimals, and writes the shortest form that
 * reads back exactly.
 */
@NullMarked
package dev.hitbox.value;

import org.jspecify.annotations.NullMarked;
