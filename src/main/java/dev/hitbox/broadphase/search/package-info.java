/** What the broad-phase algorithms share: a search's state, its cells, and the box-against-box tests. */
@NullMarked
package dev.hitbox.broadphase.search;

import org.jspecify.annotations.NullMarked;
