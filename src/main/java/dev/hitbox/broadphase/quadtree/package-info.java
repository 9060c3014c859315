/** A region quadtree, built by counting sort and searched while it is built. */
@NullMarked
package dev.hitbox.broadphase.quadtree;

import org.jspecify.annotations.NullMarked;
