package dev.hitbox.geometry.shape;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/** Finds what is wrong with a polygon's rings, and where. */
final class PolygonValidity {
    private static final GeometryFactory JTS = new GeometryFactory();

    private PolygonValidity() {}

    static void require(Points outer, List<Points> holes) {
        requireArea(outer, "/points");
        if (holes.isEmpty() && outer.isStrictlyConvexRing()) {
            return;
        }
        var rings = new LinearRing[holes.size()];
        for (int i = 0; i < rings.length; i++) {
            requireArea(holes.get(i), "/holes/" + i);
            rings[i] = ring(holes.get(i));
        }
        var check = new IsValidOp(JTS.createPolygon(ring(outer), rings));
        check.setSelfTouchingRingFormingHoleValid(true);
        TopologyValidationError error = check.getValidationError();
        if (error != null) {
            throw explain(error, holes.isEmpty());
        }
    }

    private static void requireArea(Points ring, String pointer) {
        if (ring.size() < 3) {
            throw InvalidInputException.at(pointer, "A ring needs at least 3 vertices. For a line, use a polyline.");
        }
        if (isOnOneLine(ring)) {
            throw InvalidInputException.at(
                    pointer,
                    "The ring has no area: its vertices lie on one line through " + place(ring.x(0), ring.y(0))
                            + ". For a line, use a polyline.");
        }
    }

    /** Within the rounding of the coordinates, so that 0.1, 0.2 and 0.3 along a slope count as a line. */
    private static boolean isOnOneLine(Points ring) {
        Vec first = ring.get(0);
        Vec longest = Vec.ZERO;
        for (int i = 1; i < ring.size(); i++) {
            Vec reach = ring.get(i).minus(first);
            longest = reach.dot(reach) > longest.dot(longest) ? reach : longest;
        }
        double noise = Math.ulp(ring.bounds().magnitude()) * longest.length();
        for (int i = 1; i < ring.size(); i++) {
            if (Math.abs(longest.cross(ring.get(i).minus(first))) > noise) {
                return false;
            }
        }
        return true;
    }

    private static LinearRing ring(Points points) {
        var closed = new Coordinate[points.size() + 1];
        for (int i = 0; i < closed.length; i++) {
            closed[i] = new Coordinate(points.x(i % points.size()), points.y(i % points.size()));
        }
        return JTS.createLinearRing(closed);
    }

    private static InvalidInputException explain(TopologyValidationError error, boolean oneRing) {
        String at = place(error.getCoordinate().x, error.getCoordinate().y);
        String rings = oneRing ? "/points" : "";
        return switch (error.getErrorType()) {
            case TopologyValidationError.HOLE_OUTSIDE_SHELL ->
                InvalidInputException.at("/holes", "A hole lies outside the polygon at " + at + ". Move it inside.");
            case TopologyValidationError.NESTED_HOLES ->
                InvalidInputException.at(
                        "/holes", "A hole lies inside another at " + at + ". Leave the inner one out.");
            case TopologyValidationError.DISCONNECTED_INTERIOR ->
                InvalidInputException.at(
                        rings, "The polygon falls into separate parts at " + at + ". Send each as a polygon.");
            default ->
                InvalidInputException.at(
                        rings,
                        "The outline crosses or retraces itself at " + at
                                + ". List the vertices in order around the shape.");
        };
    }

    private static String place(double x, double y) {
        return "(" + Quote.number(x) + ", " + Quote.number(y) + ")";
    }
}
