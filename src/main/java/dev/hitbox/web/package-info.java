/** HTTP: one small controller a feature. */
@NullMarked
package dev.hitbox.web;

import org.jspecify.annotations.NullMarked;
