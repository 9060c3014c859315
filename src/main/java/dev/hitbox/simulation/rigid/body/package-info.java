/** The moving state of one run: bodies, and their pieces placed in the world. */
@NullMarked
package dev.hitbox.simulation.rigid.body;

import org.jspecify.annotations.NullMarked;
