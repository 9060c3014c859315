/** Trees of boxes that are kept for many queries. Start at {@link dev.hitbox.broadphase.bvh.Bvh}. */
@NullMarked
package dev.hitbox.broadphase.bvh;

import org.jspecify.annotations.NullMarked;
