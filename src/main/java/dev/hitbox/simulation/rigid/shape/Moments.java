package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.List;

/** The area of a region, and its first and polar second moments about the origin. */
record Moments(double area, Vec first, double second) {
    static final Moments NONE = new Moments(0, Vec.ZERO, 0);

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
        return ofDisjoint(pieces).plus(OverlapQuadrature.of(pieces, budget), -1);
    }

    Moments plus(Moments other, double times) {
        return new Moments(area + times * other.area, first.plus(other.first, times), second + times * other.second);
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
}
