/** COCO instances files and lists of results, streamed annotation by annotation. */
@NullMarked
package dev.hitbox.io.coco;

import org.jspecify.annotations.NullMarked;
