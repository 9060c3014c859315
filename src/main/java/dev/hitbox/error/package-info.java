/**
 * The ways to refuse a request, and to warn its caller.
 *
 * <p>{@link dev.hitbox.error.InvalidInputException} is for input that breaks a rule or has two readings. It carries
 * {@link dev.hitbox.error.Violation}s, each with a place and a remedy; code that knows only a part of the place throws
 * with that part, and its callers add the rest. {@link dev.hitbox.error.LimitException} is for valid input that asks
 * for too much. {@link dev.hitbox.error.Warnings} are for what cannot make an answer wrong. A caller's text enters any
 * of these through {@link dev.hitbox.error.Quote}.
 */
@NullMarked
package dev.hitbox.error;

import org.jspecify.annotations.NullMarked;
