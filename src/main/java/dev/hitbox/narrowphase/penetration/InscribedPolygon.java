package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A small convex shape as a polygon inside it: the shape itself, or chords of its arcs.
 *
 * @param core the shape's own outline
 */
record InscribedPolygon(Outline core, List<Side> sides) {
    private static final int MAX_VERTICES = 32;
    private static final int CHORDS_PER_HALF_TURN = 6;
    private static final Vec HALF_STEP = Vec.atDegrees(90.0 / CHORDS_PER_HALF_TURN);

    /**
     * A side, counter-clockwise.
     *
     * @param owner the edge of the core that it runs along, or the vertex that it goes round
     * @param spread the sine of the greatest angle between its normal and that of the outline beside it
     * @param sagitta how far that outline lies beyond it
     */
    record Side(Edge edge, Vec normal, int owner, double spread, double sagitta) {}

    /** Null unless the shape is convex, has area, and has few vertices. */
    static @Nullable InscribedPolygon of(Outline shape, double slack) {
        if (shape.radius() > 0) {
            return ofRound(shape);
        }
        if (!shape.isFilled() || shape.size() > MAX_VERTICES) {
            return null;
        }
        var sides = new ArrayList<Side>();
        for (int j = 0; j < shape.size(); j++) {
            Edge edge = shape.edge(j);
            Vec normal = edge.outward();
            for (int k = 0; k < shape.size(); k++) {
                if (shape.vertex(k).minus(edge.from()).dot(normal) > slack) {
                    return null;
                }
            }
            sides.add(new Side(edge, normal, j, 0, 0));
        }
        return new InscribedPolygon(shape, sides);
    }

    private static InscribedPolygon ofRound(Outline shape) {
        var sides = new ArrayList<Side>();
        Edge axis = shape.edge(0);
        double radius = shape.radius();
        for (int end = 0; end < 2; end++) {
            int owner = end == 0 ? shape.size() - 1 : 0;
            Vec center = shape.vertex(owner);
            Vec from = end == 0 ? axis.outward() : axis.outward().negated();
            if (!axis.isPoint()) {
                Edge along = end == 0 ? axis : Edge.between(axis.to(), axis.from());
                sides.add(new Side(along.translated(from.times(radius)), from, 0, 0, 0));
            }
            for (int k = 0; k < CHORDS_PER_HALF_TURN; k++) {
                Vec middle = turned(from);
                Vec to = turned(middle);
                sides.add(new Side(
                        Edge.between(center.plus(from, radius), center.plus(to, radius)),
                        middle,
                        owner,
                        HALF_STEP.y(),
                        radius * (1 - HALF_STEP.x())));
                from = to;
            }
        }
        return new InscribedPolygon(shape, sides);
    }

    /** The mean of the corners. */
    Vec center() {
        return sides.stream()
                .map(side -> side.edge.from())
                .reduce(Vec.ZERO, Vec::plus)
                .times(1.0 / sides.size());
    }

    /** The distance from the {@link #center} to the nearest side. */
    double inradius() {
        Vec center = center();
        return sides.stream()
                .mapToDouble(side -> side.edge.from().minus(center).dot(side.normal))
                .min()
                .orElseThrow();
    }

    private static Vec turned(Vec direction) {
        return direction.times(HALF_STEP.x()).plus(direction.left(), HALF_STEP.y());
    }
}
