/** The JSON of each route: its request, read straight into a query, and its answer. */
@NullMarked
package dev.hitbox.io.json.route;

import org.jspecify.annotations.NullMarked;
