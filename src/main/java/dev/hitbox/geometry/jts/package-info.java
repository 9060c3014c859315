/** Conversions between shapes and JTS's geometries, for its readers and its overlay. */
@NullMarked
package dev.hitbox.geometry.jts;

import org.jspecify.annotations.NullMarked;
