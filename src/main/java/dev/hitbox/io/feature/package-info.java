/** What formats share whose records are features, each a geometry with properties: WKT rows, GeoJSON and COCO. */
@NullMarked
package dev.hitbox.io.feature;

import org.jspecify.annotations.NullMarked;
