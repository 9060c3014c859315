/**
 * The geometry queries: for each route a record that checks itself and declares its options, and the algorithm that
 * answers it. {@code GeometryService} runs them.
 *
 * <p>Here are the routes that ask many small, independent questions: {@link dev.hitbox.query.OverlapQuery}, {@link
 * dev.hitbox.query.RaycastQuery} and {@link dev.hitbox.query.NearestQuery}. Each larger route has a package.
 */
@NullMarked
package dev.hitbox.query;

import org.jspecify.annotations.NullMarked;
