package dev.hitbox.geometry;

/** What a request's x and y are, and so how it measures. */
public enum CoordinateSystem {
    PLANAR,
    /** Degrees of longitude and latitude on the {@link Earth}, with every length and radius in metres. */
    LONLAT
}
