/** An answer as typed columns, which the JSON, CSV and Arrow writers all render. */
@NullMarked
package dev.hitbox.query.table;

import org.jspecify.annotations.NullMarked;
