/** Failures as RFC 9457 problem documents. */
@NullMarked
package dev.hitbox.web.problem;

import org.jspecify.annotations.NullMarked;
