/** HTTP: one small controller a feature, and the admission, problems, metrics and documentation round them. */
@NullMarked
package dev.hitbox.web;

import org.jspecify.annotations.NullMarked;
