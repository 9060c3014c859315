/**
 * Reads requests and files, and writes answers. This package has the way in, which all formats share, and each format
 * has a package below it.
 *
 * <p>Start at {@link dev.hitbox.io.RequestInput}, all that a caller sent. A route's reader makes its query of that. For
 * each {@link dev.hitbox.io.InputFile}, the first {@link dev.hitbox.io.ShapeSource} that recognises the content reads it
 * into a scene. Once all is read, {@link dev.hitbox.io.Ambiguities} asks for the options that are missing, and {@code
 * FormatsRead} refuses those that had no effect. The package {@code registry} lists the formats and the routes.
 */
@NullMarked
package dev.hitbox.io;

import org.jspecify.annotations.NullMarked;
