/** A bounding volume hierarchy (BVH) that is kept for many queries. */
@NullMarked
package dev.hitbox.broadphase.bvh;

import org.jspecify.annotations.NullMarked;
