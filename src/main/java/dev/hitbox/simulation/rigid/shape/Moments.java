package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.List;

/**
 * The area of a region, and its first and polar second moments about the origin.
 *
 * <p>Those of a convex piece are exact. Where pieces overlap, the shared part is clipped out with arcs as polygons.
 */
record Moments(double area, Vec first, double second) {
    private static final Moments NONE = new Moments(0, Vec.ZERO, 0);

    /** Leaves the area of a disc short by a ten-thousandth. */
    private static final int SIDES_PER_HALF_TURN = 128;

    Vec centroid() {
        return first.times(1 / area);
    }

    /** The square of the radius of gyration about the centroid. */
    double gyrationSquared() {
        return second / area - centroid().dot(centroid());
    }

    static Moments ofDisjoint(List<Convex> pieces) {
        return pieces.stream().map(Moments::of).reduce(NONE, (sum, more) -> sum.plus(more, 1));
    }

    static Moments ofUnion(List<Convex> pieces, Budget budget) {
        List<Bounds> bounds = pieces.stream()
                .map(piece -> piece.vertices().bounds().grown(piece.radius()))
                .toList();
        Moments union = ofDisjoint(pieces);
        for (int i = 0; i < pieces.size(); i++) {
            budget.spend(i + SIDES_PER_HALF_TURN);
            List<List<Vec>> uncovered = List.of(ring(pieces.get(i)));
            for (int k = 0; k < i; k++) {
                if (bounds.get(k).intersects(bounds.get(i))) {
                    var outside = new ArrayList<List<Vec>>();
                    List<Vec> cover = ring(pieces.get(k));
                    for (List<Vec> fragment : uncovered) {
                        union = union.plus(ofRing(split(fragment, cover, outside, budget)), -1);
                    }
                    uncovered = outside;
                }
            }
        }
        return union;
    }

    private Moments plus(Moments other, double sign) {
        return new Moments(area + sign * other.area, first.plus(other.first, sign), second + sign * other.second);
    }

    private static Moments of(Convex piece) {
        if (piece.size() > 2) {
            return ofRing(piece.vertices().toList());
        }
        Vec start = piece.vertices().get(0);
        Vec span = piece.vertices().get(piece.size() - 1).minus(start);
        Vec center = start.plus(span, 0.5);
        double r = piece.radius();
        double length = span.length();
        double box = 2 * r * length;
        double disc = Math.PI * r * r;
        // Each half disc has its centroid 4r / 3π beyond the end of the box.
        double own = box * (4 * r * r + length * length) / 12
                + disc * (r * r / 2 + length * length / 4 + length * 4 * r / (3 * Math.PI));
        return new Moments(box + disc, center.times(box + disc), own + (box + disc) * center.dot(center));
    }

    private static Moments ofRing(List<Vec> ring) {
        Moments sum = NONE;
        for (int i = 0; i < ring.size(); i++) {
            Vec a = ring.get(i);
            Vec b = ring.get((i + 1) % ring.size());
            var perArea = new Moments(1, a.plus(b).times(1.0 / 3), (a.dot(a) + a.dot(b) + b.dot(b)) / 6);
            sum = sum.plus(perArea, a.cross(b) / 2);
        }
        return sum;
    }

    /** The outline, counter-clockwise; empty if there is no area. */
    private static List<Vec> ring(Convex piece) {
        if (piece.radius() == 0) {
            return piece.size() > 2 ? piece.vertices().toList() : List.of();
        }
        Vec start = piece.vertices().get(0);
        Vec end = piece.vertices().get(piece.size() - 1);
        Vec along = end.minus(start).unit().times(piece.radius());
        var ring = new ArrayList<Vec>();
        for (int side : new int[] {1, -1}) {
            for (int k = piece.size() == 1 ? 1 : 0; k <= SIDES_PER_HALF_TURN; k++) {
                Vec turn = Vec.atDegrees(180.0 * k / SIDES_PER_HALF_TURN).times(side);
                ring.add((side > 0 ? end : start).plus(along.right(), turn.x()).plus(along, turn.y()));
            }
        }
        return ring;
    }

    /** Returns the part of a convex ring that a convex cover hides, and adds the rest to {@code outside}. */
    private static List<Vec> split(List<Vec> ring, List<Vec> cover, List<List<Vec>> outside, Budget budget) {
        var cutOff = new ArrayList<List<Vec>>();
        List<Vec> inside = cover.isEmpty() ? cover : ring;
        for (int i = 0; i < cover.size() && !inside.isEmpty(); i++) {
            budget.spend(16L * inside.size());
            Vec a = cover.get(i);
            Vec b = cover.get((i + 1) % cover.size());
            cutOff.add(leftOf(b, a, inside));
            inside = leftOf(a, b, inside);
        }
        cutOff.removeIf(List::isEmpty);
        outside.addAll(inside.isEmpty() ? List.of(ring) : cutOff);
        return inside;
    }

    /** Sutherland-Hodgman clipping by one line. */
    private static List<Vec> leftOf(Vec from, Vec to, List<Vec> ring) {
        Vec line = to.minus(from);
        var kept = new ArrayList<Vec>();
        for (int i = 0; i < ring.size(); i++) {
            Vec a = ring.get(i);
            Vec b = ring.get((i + 1) % ring.size());
            double sideA = line.cross(a.minus(from));
            double sideB = line.cross(b.minus(from));
            if (sideA > 0) {
                kept.add(a);
            }
            if ((sideA > 0) != (sideB > 0)) {
                kept.add(a.plus(b.minus(a), sideA / (sideA - sideB)));
            }
        }
        return kept;
    }
}
