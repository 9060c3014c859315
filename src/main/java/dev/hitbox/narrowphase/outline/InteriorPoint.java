package dev.hitbox.narrowphase.outline;

import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;

/**
 * Finds a point deep inside a region: the centre of the largest inscribed circle that touches the middle of an edge,
 * by the shrinking-ball method. Its clearance is measured, so no coincidence of vertices can put it on the outline.
 */
record InteriorPoint(Vec center, double clearance) {
    private static final int MAX_EDGES_TRIED = 16;
    private static final int MAX_SHRINKS = 32;

    /** A circle is inscribed well enough if the outline keeps this share of the radius away from its centre. */
    private static final double INSCRIBED = 0.999;

    /** For the region on the left of the edges from {@code first} up to {@code end}. */
    static Vec of(Outline outline, int first, int end, Effort effort) {
        int longest = first;
        double perimeter = 0;
        double twiceArea = 0;
        for (int i = first; i < end; i++) {
            Edge edge = outline.edge(i);
            longest = edge.length() > outline.edge(longest).length() ? i : longest;
            perimeter += edge.length();
            twiceArea += edge.from().minus(outline.vertex(first)).cross(edge.vector());
        }
        // The longest edge may belong to a needle. Area over perimeter tells how deep the rest of the region is.
        InteriorPoint deepest = beside(outline, longest, effort);
        int stride = 1 + (end - first) / MAX_EDGES_TRIED;
        for (int i = first; i < end && deepest.clearance < twiceArea / 2 / perimeter; i += stride) {
            InteriorPoint other = beside(outline, i, effort);
            deepest = other.clearance > deepest.clearance ? other : deepest;
        }
        return deepest.center;
    }

    private static InteriorPoint beside(Outline outline, int edge, Effort effort) {
        Vec touch = outline.edge(edge).bounds().center();
        Vec inward = outline.edge(edge).outward().negated();
        double radius = outline.diagonal() / 2;
        for (int i = 0; i < MAX_SHRINKS && radius > 0; i++) {
            Vec center = touch.plus(inward, radius);
            Edge nearest = outline.nearestEdge(center, effort);
            double clearance = nearest.distanceTo(center);
            if (clearance >= INSCRIBED * radius) {
                return new InteriorPoint(center, outline.encloses(center, effort) ? clearance : 0);
            }
            Vec chord = nearest.nearestTo(center).minus(touch);
            radius = chord.dot(chord) / (2 * chord.dot(inward));
        }
        return new InteriorPoint(touch, 0);
    }
}
