package dev.hitbox.narrowphase.area;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import java.util.List;

/**
 * Adaptive tessellation: turns a circle or capsule into a counter-clockwise ring of edges. Arcs are halved only where
 * they reach into the window, so a huge circle costs no more than a small one.
 *
 * @param sagitta how far an edge may fall short of its arc within the window
 */
public record ArcTessellation(double radius, Bounds window, double sagitta, List<Edge> edges) {
    public void around(Edge core) {
        Vec along = core.vector().unit();
        cap(core.to(), along, core.from());
        cap(core.from(), along.negated(), core.to());
    }

    /** The half circle about one end, and the straight side from there to the other. */
    private void cap(Vec end, Vec outward, Vec otherEnd) {
        arc(end, outward.right(), outward);
        arc(end, outward, outward.left());
        edges.add(Edge.between(end.plus(outward.left(), radius), otherEnd.plus(outward.left(), radius)));
    }

    private void arc(Vec center, Vec from, Vec to) {
        Edge chord = Edge.between(center.plus(from, radius), center.plus(to, radius));
        // For half the angle θ, 1 − cos θ is at most sin² θ; this form does not cancel.
        double bulge = radius * to.minus(from).dot(to.minus(from)) / 4;
        if (bulge <= 2 * sagitta || !chord.bounds().grown(bulge).intersects(window)) {
            edges.add(chord);
        } else {
            Vec middle = from.plus(to).unit();
            arc(center, from, middle);
            arc(center, middle, to);
        }
    }
}
