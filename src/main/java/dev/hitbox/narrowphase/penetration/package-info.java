/** Penetration depth: the minimum translation vector (MTV) of shapes that need not be convex. */
@NullMarked
package dev.hitbox.narrowphase.penetration;

import org.jspecify.annotations.NullMarked;
