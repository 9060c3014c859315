/**
 * The broad phase: boxes go in and indices come out. Nothing here knows a shape.
 *
 * <p>This package finds all the overlapping pairs of a list at once. Start at {@link dev.hitbox.broadphase.BroadPhase},
 * whose default is the quadtree. The trees in {@code bvh} are kept for many single queries.
 *
 * <pre>{@code
 * Boxes boxes = Boxes.of(shapes, Shape::bounds);
 * BroadPhase.QUADTREE.within(boxes, budget, own -> (pairs, count) -> test(pairs, count, own));
 * }</pre>
 */
@NullMarked
package dev.hitbox.broadphase;

import org.jspecify.annotations.NullMarked;
