package dev.hitbox.geometry;

import static java.lang.StrictMath.asin;
import static java.lang.StrictMath.atan2;
import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.sin;

/**
 * Measures on the WGS 84 ellipsoid. A point is a longitude and a latitude in degrees, a direction is (east, north), and
 * lengths are metres. A longitude may lie beyond ±180°, so that a box can reach across the antimeridian.
 *
 * <p>Distances are closed forms on {@link StrictMath}. An iterated geodesic would be exact to nanometres, but several
 * times slower, and GeographicLib's trigonometry differs between machines in the last bit.
 */
public final class Earth {
    /** The equatorial radius. */
    public static final double RADIUS = 6_378_137;

    private static final double FLATTENING = 1 / 298.257223563;

    /** The square of the eccentricity. */
    public static final double E2 = FLATTENING * (2 - FLATTENING);

    /** The radians in a degree. */
    public static final double DEGREE = Math.PI / 180;

    /** Half a meridian, which is the distance between any two antipodes. */
    public static final double MAX_DISTANCE = 20_003_931.4586;

    /** Over fewer degrees than this, the scale at the middle latitude gives a distance to 2e-6 of itself. */
    private static final double LOCAL_DEGREES = 0.25;

    /** Within this many metres of a box, bounds go by the {@link #leastScale} there. It is under half a degree. */
    private static final double NEARBY = 55_000;

    /** Makes a bound hold for the computed distance, which errs by less than this where the bound is tight. */
    private static final double SAFETY = 1 - 2e-5;

    private Earth() {}

    /** The same longitude, or difference of longitudes, within ±180°. */
    public static double wrapped(double longitude) {
        return Math.abs(longitude) <= 180 ? longitude : longitude - 360 * Math.rint(longitude / 360);
    }

    public static Vec wrapped(Vec point) {
        return new Vec(wrapped(point.x()), point.y());
    }

    /** The length of a degree of longitude, and of latitude. */
    public static Vec scale(double latitude) {
        double cos = cos(latitude * DEGREE);
        double w2 = 1 - E2 * (1 - cos * cos);
        double primeVertical = RADIUS * DEGREE / Math.sqrt(w2);
        return new Vec(primeVertical * cos, primeVertical * (1 - E2) / w2);
    }

    /** A step in degrees, at a {@link #scale}. */
    public static Vec inMetres(Vec degrees, Vec scale) {
        return new Vec(degrees.x() * scale.x(), degrees.y() * scale.y());
    }

    public static Vec inDegrees(Vec metres, Vec scale) {
        return new Vec(metres.x() / scale.x(), metres.y() / scale.y());
    }

    /** The area between the equator and a latitude, for each degree of longitude; negative in the south. */
    public static double zoneArea(double latitude) {
        double sin = sin(latitude * DEGREE);
        double t = E2 * sin * sin;
        return RADIUS * RADIUS * (1 - E2) * DEGREE * sin * (1 + t * (2.0 / 3 + t * (3.0 / 5 + t * 4 / 7)));
    }

    /** The length of the geodesic. */
    public static double distance(Vec a, Vec b) {
        double east = wrapped(b.x() - a.x());
        double north = b.y() - a.y();
        if (Math.abs(east) > LOCAL_DEGREES || Math.abs(north) > LOCAL_DEGREES) {
            return lambert(reduced(a.y()), reduced(b.y()), east * DEGREE);
        }
        return inMetres(new Vec(east, north), scale((a.y() + b.y()) / 2)).length();
    }

    private static double reduced(double latitude) {
        return StrictMath.atan((1 - FLATTENING) * StrictMath.tan(latitude * DEGREE));
    }

    /** Lambert's formula for long lines: the great circle between reduced latitudes, to first order in the flattening. */
    private static double lambert(double first, double second, double east) {
        double mean = squared(sin((first + second) / 2));
        double half = squared(sin((second - first) / 2));
        double across = squared(sin(east / 2));
        // The squared sine and cosine of half the central angle, each as a sum that cannot cancel.
        double near = half * (1 - across) + (1 - mean) * across;
        double far = (1 - half) * (1 - across) + mean * across;
        if (near == 0 || far == 0) {
            return near == 0 ? 0 : MAX_DISTANCE;
        }
        double angle = 2 * atan2(Math.sqrt(near), Math.sqrt(far));
        double sine = 2 * Math.sqrt(near * far);
        double correction = (angle - sine) * mean * (1 - half) / far + (angle + sine) * (1 - mean) * half / near;
        return Math.min(MAX_DISTANCE, RADIUS * (angle - FLATTENING / 2 * correction));
    }

    /** The unit vector in which the way from one point to another sets out. */
    public static Vec direction(Vec from, Vec to) {
        double east = wrapped(to.x() - from.x()) * DEGREE;
        double cos = cos(to.y() * DEGREE);
        double north = sin((to.y() - from.y()) * DEGREE) + 2 * sin(from.y() * DEGREE) * cos * squared(sin(east / 2));
        return new Vec(cos * sin(east), north * meridianRatio(from.y())).unit();
    }

    /** The point at a distance along a {@link #direction}. Its longitude is not wrapped. */
    public static Vec moved(Vec from, Vec direction, double distance) {
        Vec scale = scale(from.y());
        if (distance < LOCAL_DEGREES * scale.x()) {
            Vec middle = scale(from.y() + direction.y() * distance / scale.y() / 2);
            return from.plus(inDegrees(direction, middle), distance);
        }
        Vec heading = new Vec(direction.x(), direction.y() / meridianRatio(from.y())).unit();
        double angle = Math.min(Math.PI, distance / RADIUS);
        double reached = distance(from, alongGreatCircle(from, heading, angle));
        return reached > 0 ? alongGreatCircle(from, heading, angle * distance / reached) : from;
    }

    private static Vec alongGreatCircle(Vec from, Vec heading, double angle) {
        Vec up = Vec.atDegrees(from.y());
        double x = cos(angle) * up.x() - sin(angle) * heading.y() * up.y();
        double y = sin(angle) * heading.x();
        double z = cos(angle) * up.y() + sin(angle) * heading.y() * up.x();
        return new Vec(from.x() + atan2(y, x) / DEGREE, atan2(z, Vec.length(x, y)) / DEGREE);
    }

    /** The radius of curvature along the meridian, over that across it. */
    private static double meridianRatio(double latitude) {
        return (1 - E2) / (1 - E2 * squared(sin(latitude * DEGREE)));
    }

    /** A box that holds all within a distance of another. If that reaches a pole, it has every longitude. */
    public static Bounds grown(Bounds box, double distance) {
        if (distance == 0) {
            return box;
        }
        double north = distance / (SAFETY * RADIUS * (1 - E2) * DEGREE);
        double highest = Math.max(-box.minY(), box.maxY()) + north;
        double east = highest < 90 ? distance / (SAFETY * RADIUS * DEGREE * sineBelow(90 - highest)) : 180;
        boolean encircles = box.width() + 2 * east >= 360;
        return new Bounds(
                encircles ? -180 : box.minX() - east,
                Math.max(-90, box.minY() - north),
                encircles ? 180 : box.maxX() + east,
                Math.min(90, box.maxY() + north));
    }

    /** No more than the {@link #scale} anywhere within half a degree of a box's latitudes. */
    static Vec leastScale(Bounds box) {
        double lowest = Math.max(0, Math.max(box.minY(), -box.maxY()) - 0.5);
        double flattened = 1 + E2 / 2 * squared(sineBelow(lowest));
        double cos = sineBelow(89.5 - Math.max(-box.minY(), box.maxY()));
        return new Vec(cos, (1 - E2) * flattened * flattened).times(SAFETY * RADIUS * DEGREE * flattened);
    }

    /** A lower bound on the {@link #distance} between two boxes, which nearby needs no trigonometry. */
    static double distanceBelow(Bounds from, Vec leastScale, double minX, double minY, double maxX, double maxY) {
        double north = gap(from.minY(), from.maxY(), minY, maxY) * leastScale.y();
        double east = gap(from.minX(), from.maxX(), minX, maxX) * leastScale.x();
        double nearby = Math.sqrt(east * east + north * north);
        boolean mayWrap = maxX - from.minX() > 180 || from.maxX() - minX > 180;
        return nearby <= NEARBY && !mayWrap ? nearby : distanceBelow(from, new Bounds(minX, minY, maxX, maxY));
    }

    private static double gap(double low, double high, double otherLow, double otherHigh) {
        return otherLow > high ? otherLow - high : low > otherHigh ? low - otherHigh : 0;
    }

    /**
     * A lower bound on the {@link #distance} between any two boxes, from the chord through the Earth. Its square is that of
     * a meridian's chord plus that of the parallels', and each is taken where it is shortest.
     */
    public static double distanceBelow(Bounds a, Bounds b) {
        Bounds both = a.union(b);
        double north = gap(a.minY(), a.maxY(), b.minY(), b.maxY());
        double east = Math.max(0, Math.min(gap(a.minX(), a.maxX(), b.minX(), b.maxX()), 360 - both.width()));
        double lowest = Math.max(0, Math.max(both.minY(), -both.maxY()));
        double flattened = 1 + E2 * squared(sineBelow(lowest));
        double cosines = sineBelow(90 - Math.max(-a.minY(), a.maxY())) * sineBelow(90 - Math.max(-b.minY(), b.maxY()));
        double meridian = squared((1 - E2) * flattened * sineBelow(north / 2));
        double halfChord = Math.sqrt(flattened * (meridian + cosines * squared(sineBelow(east / 2))));
        // No geodesic is straighter than a circle of the radius of curvature at the poles.
        double straightest = 1 / (1 - FLATTENING);
        return SAFETY * 2 * RADIUS * (halfChord < 0.01 ? halfChord : straightest * asin(halfChord / straightest));
    }

    /** A lower bound on the sine of 0° to 90°, within 4e-6 of it, from its Taylor series. */
    public static double sineBelow(double degrees) {
        double x = Math.max(0, degrees) * DEGREE;
        double s = x * x;
        return x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362_880 - s * 2.6e-8)))));
    }

    private static double squared(double value) {
        return value * value;
    }
}
