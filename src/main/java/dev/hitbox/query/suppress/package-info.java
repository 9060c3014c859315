/** Non-maximum suppression. */
@NullMarked
package dev.hitbox.query.suppress;

import org.jspecify.annotations.NullMarked;
