/** Requests streamed from JSON straight into queries, and answers streamed back. */
@NullMarked
package dev.hitbox.format.json;

import org.jspecify.annotations.NullMarked;
