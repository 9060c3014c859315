/**
 * Convex bodies that translate, bounce and settle. A step depends on nothing but the request and the bodies as an
 * answer states them, which is what lets a caller resume a run bit for bit.
 */
@NullMarked
package dev.hitbox.simulation;

import org.jspecify.annotations.NullMarked;
