/** Requests streamed from JSON straight into queries, and answers streamed back. */
@NullMarked
package dev.hitbox.io.json;

import org.jspecify.annotations.NullMarked;
