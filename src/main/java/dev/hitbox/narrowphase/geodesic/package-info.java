/**
 * Shapes in longitude and latitude, measured in metres. Their edges are straight in degrees, so the planar narrow phase
 * still decides what meets, and shared borders stay shared. Start reading at {@code GeodesicMeasure}.
 */
@NullMarked
package dev.hitbox.narrowphase.geodesic;

import org.jspecify.annotations.NullMarked;
