/**
 * Continuous collision detection over whole schedules: when movers on timed paths come too near anything. Start reading
 * at {@code ConflictSearch}; {@code Schedule} first settles which way legs turn and where idle movers are.
 */
@NullMarked
package dev.hitbox.query.paths;

import org.jspecify.annotations.NullMarked;
