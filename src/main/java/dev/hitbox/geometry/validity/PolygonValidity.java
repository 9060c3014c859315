package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.validity.Arrangement.Face;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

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

    /** What the rings enclose, less what those that prove to be holes do; empty if nothing. */
    public static Shape repaired(Polygon polygon, FillRule rule, Budget budget) {
        List<Points> rings = Stream.concat(Stream.of(polygon.vertices()), polygon.holes().stream())
                .filter(PolygonValidity::hasArea)
                .toList();
        if (rings.isEmpty()) {
            return Compound.EMPTY;
        }
        return Arrangement.of(new Polygon(rings.get(0), rings.subList(1, rings.size())), budget, arrangement -> {
            fillRings(arrangement.faces(), rule);
            return arrangement.filled();
        });
    }

    /**
     * Takes the rings from the largest down, whatever their order. One that lies at least half in filled rings is a hole,
     * so a hole may cross its rim or another hole. Any other ring is filled.
     */
    private static void fillRings(List<Face> faces, FillRule rule) {
        var facesByRing = new TreeMap<Integer, List<Face>>();
        for (Face face : faces) {
            face.windings().forEach((ring, winding) -> {
                if (rule.encloses(winding)) {
                    facesByRing
                            .computeIfAbsent(ring, unused -> new ArrayList<>())
                            .add(face);
                }
            });
        }
        List<Region> regions = facesByRing.values().stream()
                .map(Region::of)
                .sorted(Comparator.comparingDouble(region -> -region.area))
                .toList();
        var holes = new ArrayList<Face>();
        for (Region region : regions) {
            if (2 * Region.of(region.faces.stream().filter(face -> face.filled).toList()).area >= region.area) {
                holes.addAll(region.faces);
            } else {
                region.faces.forEach(face -> face.filled = true);
            }
        }
        holes.forEach(face -> face.filled = false);
    }

    private record Region(List<Face> faces, double area) {
        static Region of(List<Face> faces) {
            return new Region(
                    faces, faces.stream().mapToDouble(face -> face.area).reduce(0, Double::sum));
        }
    }

    private static Shape filledArea(Polygon polygon, Arrangement arrangement) {
        for (Face face : arrangement.faces()) {
            requireSound(polygon, face);
            face.filled = face.windings().size() == 1;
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

    /** Refuses a face that shows a crossing, as a winding number other than 0 or 1, or a misplaced hole. */
    private static void requireSound(Polygon polygon, Face face) {
        if (face.windings().values().stream().anyMatch(winding -> winding != 1)) {
            throw crosses(polygon, "near", face.corner);
        }
        int holes = face.windings().tailMap(1).size();
        if (holes > 1) {
            throw InvalidInputException.at(
                    "/holes", "A hole lies inside another at " + place(face.corner) + ". Leave the inner one out.");
        }
        if (holes == 1 && !face.windings().containsKey(0)) {
            throw InvalidInputException.at(
                    "/holes", "A hole lies outside the polygon at " + place(face.corner) + ". Move it inside.");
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

    /** Polygons as one shape, less the rings that are no wider than rounding, which would be refused as input. */
    public static Shape withoutSlivers(List<Shape> polygons) {
        List<Shape> parts = polygons.stream()
                .filter(part -> hasArea(part.vertices()))
                .<Shape>map(part -> new Polygon(
                        part.vertices(),
                        part.holes().stream().filter(PolygonValidity::hasArea).toList()))
                .toList();
        return parts.size() == 1 ? parts.get(0) : Compound.of(parts);
    }

    /** Whether a ring is wider than the rounding of its coordinates, so that 0.1, 0.2 and 0.3 along a slope count as a line. */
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
