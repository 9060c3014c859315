/** Running the service: properties, metrics, request ids, warm-up and shutdown. */
@NullMarked
package dev.hitbox.ops;

import org.jspecify.annotations.NullMarked;
