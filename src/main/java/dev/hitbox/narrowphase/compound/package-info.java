/** Compounds as true unions: their components, and area and containment where parts overlap. */
@NullMarked
package dev.hitbox.narrowphase.compound;

import org.jspecify.annotations.NullMarked;
