/**
 * Overlap removal: translates shapes apart, keeping the sum of the squared moves small. The problem is not convex, so
 * the answer is a local optimum, the best of several starts. Start reading at {@code SeparateRun}.
 */
@NullMarked
package dev.hitbox.query.separate;

import org.jspecify.annotations.NullMarked;
