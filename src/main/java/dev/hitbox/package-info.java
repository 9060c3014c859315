/** Hitbox, a stateless REST service for 2D collision queries. Its public API is HTTP: no class here is one. */
@NullMarked
package dev.hitbox;

import org.jspecify.annotations.NullMarked;
