/**
 * Bodies that move, bounce and settle, under one of four solvers. A step depends on nothing but the request and the bodies as an
 * answer states them, which is what lets a caller resume a run bit for bit.
 */
@NullMarked
package dev.hitbox.simulation;

import org.jspecify.annotations.NullMarked;
