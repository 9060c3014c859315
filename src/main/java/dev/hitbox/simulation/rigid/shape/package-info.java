/**
 * Shapes as the rigid solver needs them: convex pieces with mass properties. {@link
 * dev.hitbox.simulation.rigid.shape.ConvexDecomposition} cuts a shape into pieces, each a {@code Hull} with a radius. A
 * {@code PieceSet} indexes those that move as one, and a {@code BodyShape} adds a body's centroid, inertia and size. All
 * of it is prepared once, and shared by the runs of a batch.
 */
@NullMarked
package dev.hitbox.simulation.rigid.shape;

import org.jspecify.annotations.NullMarked;
