/** Contacts and joints as soft constraints, solved by sequential impulses with warm starting. */
@NullMarked
package dev.hitbox.simulation.rigid.constraint;

import org.jspecify.annotations.NullMarked;
