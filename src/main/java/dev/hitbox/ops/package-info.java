/**
 * What an operator sets and sees: the {@linkplain dev.hitbox.ops.HitboxProperties settings}, the {@linkplain
 * dev.hitbox.ops.HitboxMetrics metrics}, the {@linkplain dev.hitbox.ops.RequestId id} by which a request is found in
 * the log, and the two ends of the service's life, {@code warmup} and {@link dev.hitbox.ops.Shutdown}.
 */
@NullMarked
package dev.hitbox.ops;

import org.jspecify.annotations.NullMarked;
