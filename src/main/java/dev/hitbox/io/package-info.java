/** Bytes to scenes and results to bytes. This package holds the vocabulary that the formats below it share. */
@NullMarked
package dev.hitbox.io;

import org.jspecify.annotations.NullMarked;
