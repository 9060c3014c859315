/**
 * Immutable values in the caller's units: vectors, bounds, transforms and tolerance, and the BVH of an outline's edges.
 *
 * <p>Start at {@link dev.hitbox.geometry.shape.Shape}, which describes every shape as a core of vertices plus a radius.
 * {@code validity} decides what region a polygon's rings stand for, and {@code jts} unites and intersects polygons.
 */
@NullMarked
package dev.hitbox.geometry;

import org.jspecify.annotations.NullMarked;
