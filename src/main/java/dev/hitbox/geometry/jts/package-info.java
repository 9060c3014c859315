/** Unions and intersections of polygons by JTS's overlay, held to the budget, and conversions to its geometries. */
@NullMarked
package dev.hitbox.geometry.jts;

import org.jspecify.annotations.NullMarked;
