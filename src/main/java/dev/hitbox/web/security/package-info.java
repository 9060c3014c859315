/** API keys and CORS. */
@NullMarked
package dev.hitbox.web.security;

import org.jspecify.annotations.NullMarked;
