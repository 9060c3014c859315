package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;

/**
 * Decides what region a polygon's rings stand for. Rings that meet nowhere, as nearly all do, are proved valid by one
 * pass over their edges. Only the others are noded into a planar arrangement. All of it spends from the budget.
 */
public final class PolygonValidity {
    private PolygonValidity() {}

    /**
     * The filled area of rings that do not cross: the polygon itself if they at most touch at points and its holes
     * leave it in one piece, and otherwise a polygon or compound without whatever has no width.
     *
     * @throws InvalidInputException with a pointer relative to the shape, and the coordinates of the fault
     */
    public static Shape filledArea(Polygon polygon, Budget budget) {
        requireArea(polygon.vertices(), "/points");
        if (polygon.holes().isEmpty() && polygon.vertices().isStrictlyConvexRing()) {
            return polygon;
        }
        for (int i = 0; i < polygon.holes().size(); i++) {
            requireArea(polygon.holes().get(i), "/holes/" + i);
        }
        SelfIntersection contact = SelfIntersection.of(polygon, budget);
        if (contact.crossing() != null) {
            throw crosses(polygon, "at", contact.crossing());
        }
        return contact.isSimple() ? polygon : Arrangement.of(polygon, budget, faces -> filledArea(polygon, faces));
    }

    /** All that the outer ring encloses by the nonzero winding rule, less what the holes do; empty if nothing. */
    public static Shape repaired(Polygon polygon, Budget budget) {
        if (!hasArea(polygon.vertices())) {
            return Compound.EMPTY;
        }
        var rings = new Polygon(
                polygon.vertices(),
                polygon.holes().stream().filter(PolygonValidity::hasArea).toList());
        return Arrangement.of(rings, budget, Arrangement::filled);
    }

    private static Shape filledArea(Polygon polygon, Arrangement arrangement) {
        for (Arrangement.Face face : arrangement.faces()) {
            requireSound(polygon, face);
        }
        Shape filled = arrangement.filled();
        if (filled.isEmpty()) {
            throw InvalidInputException.at(
                    "/points",
                    "The outline has no area: it only retraces itself from " + place(polygon.anchor())
                            + ". For a line, use a polyline.");
        }
        boolean partedByHoles = filled instanceof Compound && !polygon.holes().isEmpty();
        return arrangement.isAllBoundary() && !partedByHoles ? polygon : filled;
    }

    /** Rings that do not cross wind round each face once or not at all. */
    private static void requireSound(Polygon polygon, Arrangement.Face face) {
        Arrangement.Winding winding = face.winding();
        if (winding.shell() < 0 || winding.shell() > 1 || winding.holes() < 0) {
            throw crosses(polygon, "near", face.corner());
        }
        if (winding.holes() > 1) {
            throw InvalidInputException.at(
                    "/holes", "A hole lies inside another at " + place(face.corner()) + ". Leave the inner one out.");
        }
        if (winding.holes() > winding.shell()) {
            throw InvalidInputException.at(
                    "/holes", "A hole lies outside the polygon at " + place(face.corner()) + ". Move it inside.");
        }
    }

    private static InvalidInputException crosses(Polygon polygon, String preposition, Vec at) {
        return InvalidInputException.at(
                polygon.holes().isEmpty() ? "/points" : "",
                "The outline crosses itself " + preposition + " " + place(at)
                        + ". List the vertices in order around the shape.");
    }

    private static void requireArea(Points ring, String pointer) {
        if (ring.size() < 3) {
            throw InvalidInputException.at(pointer, "A ring needs at least 3 vertices. For a line, use a polyline.");
        }
        if (!hasArea(ring)) {
            throw InvalidInputException.at(
                    pointer,
                    "The ring has no area: its vertices lie on one line through " + place(ring.get(0))
                            + ". For a line, use a polyline.");
        }
    }

    /** Beyond the rounding of the coordinates, so that 0.1, 0.2 and 0.3 along a slope count as a line. */
    public static boolean hasArea(Points ring) {
        if (ring.size() < 3) {
            return false;
        }
        Vec first = ring.get(0);
        Vec longest = Vec.ZERO;
        for (int i = 1; i < ring.size(); i++) {
            Vec chord = ring.get(i).minus(first);
            longest = chord.dot(chord) > longest.dot(longest) ? chord : longest;
        }
        double noise = Math.ulp(ring.bounds().magnitude()) * longest.length();
        for (int i = 1; i < ring.size(); i++) {
            if (Math.abs(longest.cross(ring.get(i).minus(first))) > noise) {
                return true;
            }
        }
        return false;
    }

    private static String place(Vec point) {
        return "(" + Quote.number(point.x()) + ", " + Quote.number(point.y()) + ")";
    }
}
