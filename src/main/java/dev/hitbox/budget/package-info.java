/**
 * What one request may spend: time, memory and idle cores.
 *
 * <p>Start at {@link dev.hitbox.budget.Budget}, which every algorithm takes. It holds the request to its {@link
 * dev.hitbox.budget.Limits}, and passes claims on to the {@link dev.hitbox.budget.Resources} that all requests share.
 * {@link dev.hitbox.budget.Parallel} runs a loop on idle cores, with a budget for each.
 *
 * <pre>{@code
 * try (Reservation held = budget.hold(8L * count)) {
 *     var distances = new double[count];
 *     for (int i = 0; i < count; i++) {
 *         budget.spend(4); // throws once the deadline has passed
 *         ...
 *     }
 * }
 * }</pre>
 */
@NullMarked
package dev.hitbox.budget;

import org.jspecify.annotations.NullMarked;
