/**
 * What the formats share whose records each have a geometry and tags: tables, GeoJSON and COCO.
 */
@NullMarked
package dev.hitbox.io.feature;

import org.jspecify.annotations.NullMarked;
