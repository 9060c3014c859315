/** Where formats plug in: the shape sources on the way in, and each route's writers on the way out. */
@NullMarked
package dev.hitbox.io.registry;

import org.jspecify.annotations.NullMarked;
