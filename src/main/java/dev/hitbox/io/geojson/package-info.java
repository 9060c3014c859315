/** GeoJSON (RFC 7946), streamed feature by feature. */
@NullMarked
package dev.hitbox.io.geojson;

import org.jspecify.annotations.NullMarked;
