/** The sealed shapes, each a core of vertices plus a radius, and the tags that callers attach to them. */
@NullMarked
package dev.hitbox.geometry.shape;

import org.jspecify.annotations.NullMarked;
