/** Apache Arrow IPC streams, read and written over heap buffers with Arrow's own metadata classes. */
@NullMarked
package dev.hitbox.io.arrow;

import org.jspecify.annotations.NullMarked;
