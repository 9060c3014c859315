/**
 * The options of a request: settings that may be given in its query string or at the top of its body.
 *
 * <p>An {@link dev.hitbox.option.Option} is declared once, beside the code that uses it:
 *
 * <pre>{@code
 * Option<Double> MIN_IOU = new Option<>("minIou", new Real(0, 1), 0.0, "Keep only pairs whose `iou` is at least this.");
 * }</pre>
 *
 * The readers parse and check it by that declaration, into {@link dev.hitbox.option.Options}, and the OpenAPI document
 * describes it by the same.
 */
@NullMarked
package dev.hitbox.option;

import org.jspecify.annotations.NullMarked;
