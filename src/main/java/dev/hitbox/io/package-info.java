/** Bytes to shapes and answers to bytes: the interfaces and the vocabulary that the formats below this package share. */
@NullMarked
package dev.hitbox.io;

import org.jspecify.annotations.NullMarked;
