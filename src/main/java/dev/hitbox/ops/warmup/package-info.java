/**
 * The requests that the service sends to its own port before it reports ready. Start at {@code WarmUp}.
 */
@NullMarked
package dev.hitbox.ops.warmup;

import org.jspecify.annotations.NullMarked;
