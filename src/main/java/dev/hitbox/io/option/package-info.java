/** The options that a request may give, in its query string or its body. */
@NullMarked
package dev.hitbox.io.option;

import org.jspecify.annotations.NullMarked;
