/**
 * Lists of shapes, and which of their shapes may meet. Start at {@link dev.hitbox.scene.Scene}, the one type for such a
 * list on every route: immutable, in columns, and the owner of its spatial index.
 *
 * <pre>{@code
 * var builder = new SceneBuilder(budget, Keep.OUTLINES);
 * builder.add(TaggedShape.of(new Circle(0, 0, 1)));
 * var index = new SceneIndex(builder.build(), Stream.of(Set.of()), tolerance, budget, warnings);
 * index.view(Set.of(), null, budget).overlapping(region, row -> ...);
 * }</pre>
 *
 * {@link dev.hitbox.scene.Groups} and {@link dev.hitbox.scene.LayerPairs} are the collision filters.
 */
@NullMarked
package dev.hitbox.scene;

import org.jspecify.annotations.NullMarked;
