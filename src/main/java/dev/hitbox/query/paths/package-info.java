/** Continuous collision detection over whole schedules: when movers on timed paths come too near anything. */
@NullMarked
package dev.hitbox.query.paths;

import org.jspecify.annotations.NullMarked;
