package dev.hitbox.narrowphase.geodesic;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.compound.Components;
import java.util.function.Consumer;

/**
 * The nearest points of two shapes without radii whose outlines do not cross, by branch and bound.
 *
 * <p>The shapes' own BVHs are searched under {@link Earth#distanceBelow}. An edge that is straight in degrees is curved
 * on the Earth, so a pair of edges is halved until one scale serves for both. There the nearest points are found as on
 * a plane, and then their geodesic is measured.
 */
final class GeodesicDistance {
    /** The fraction of the distance by which choosing the points on a plane may add to it. */
    private static final double ERROR = 1e-4;

    /** An edge this short, as a fraction of the distance, adds less than that wherever its point is chosen. */
    private static final double SHORT = 0.01;

    /** In metres. It ends the halving at a pole, where no scale serves. */
    private static final double MIN_LENGTH = 1e-4;

    private final Effort effort;
    private double distance;
    private Vec pointA = Vec.ZERO;
    private Vec pointB = Vec.ZERO;

    /** If the shapes are farther apart than {@code limit}, the distance is only greater than it, and there are no points. */
    GeodesicDistance(PreparedShape a, PreparedShape b, double limit, Budget budget) {
        effort = new Effort(budget);
        distance = Math.nextUp(limit);
        forEachNear(a, b.bounds(), first -> forEachNear(b, first.bounds(), second -> search(first, second)));
    }

    double distance() {
        return distance;
    }

    Vec pointA() {
        return pointA;
    }

    Vec pointB() {
        return pointB;
    }

    /** Visits the edges that may be nearer to a region than the best so far. */
    private void forEachNear(PreparedShape shape, Bounds region, Consumer<Edge> visitor) {
        if (shape.shape() instanceof Point point) {
            visitor.accept(Edge.between(point.anchor(), point.anchor()));
        } else if (shape.isCompound()) {
            Components components = shape.components(effort.budget());
            components.search(TraversalMetric.onEarth(region), distance, effort, (i, limit) -> {
                forEachNear(components.get(i), region, visitor);
                return distance;
            });
        } else {
            shape.outline().tree().search(TraversalMetric.onEarth(region), distance, effort, (i, limit) -> {
                visitor.accept(shape.outline().edge(i));
                return distance;
            });
        }
    }

    private void search(Edge a, Edge b) {
        if (a.isPoint() && b.isPoint()) {
            offer(a.from(), b.from());
        } else {
            search(a, b, lowerBound(a, b));
        }
    }

    private void search(Edge a, Edge b, double lowerBound) {
        if (lowerBound >= distance) {
            return;
        }
        effort.add(Effort.INSERT);
        var shift = new Vec(360 * Math.rint((a.x1() + a.x2() - b.x1() - b.x2()) / 720), 0);
        Bounds window = a.bounds().union(b.bounds().translated(shift));
        double lengthA = lengthAbove(a);
        double lengthB = lengthAbove(b);
        double length = Math.max(lengthA, lengthB);
        if (length <= Math.max(MIN_LENGTH, SHORT * lowerBound)
                || distortion(window) <= ERROR * Math.max(1, lowerBound / length)) {
            Vec scale = Earth.scale(window.center().y());
            offerNearest(a, b, shift, scale);
            return;
        }
        Edge longer = lengthA >= lengthB ? a : b;
        Vec middle = longer.bounds().center();
        Edge start = Edge.between(longer.from(), middle);
        Edge end = Edge.between(middle, longer.to());
        if (lengthA >= lengthB) {
            searchNearerFirst(start, b, end, b);
        } else {
            searchNearerFirst(a, start, a, end);
        }
    }

    private void searchNearerFirst(Edge a1, Edge b1, Edge a2, Edge b2) {
        double first = lowerBound(a1, b1);
        double second = lowerBound(a2, b2);
        if (first <= second) {
            search(a1, b1, first);
        }
        search(a2, b2, second);
        if (first > second) {
            search(a1, b1, first);
        }
    }

    /** How far one scale can be from the truth within a window: the change of the parallels' length, and of north. */
    static double distortion(Bounds window) {
        double highest = Math.max(-window.minY(), window.maxY());
        double stretch = window.height() / Math.max(Double.MIN_NORMAL, Earth.sineBelow(90 - highest));
        // Even on the equator, a wide window leaves it open which way round is shorter.
        return Earth.DEGREE * (Earth.sineBelow(highest) + 1e-3) * (stretch + window.width());
    }

    /** Offers each end with its nearest point on the other edge, since edges that do not cross are nearest at an end. */
    private void offerNearest(Edge a, Edge b, Vec shift, Vec scale) {
        Edge near = b.translated(shift);
        offer(a.from(), nearestOn(b, a.from().minus(near.from()), scale));
        if (!a.isPoint()) {
            offer(a.to(), nearestOn(b, a.to().minus(near.from()), scale));
            offer(nearestOn(a, near.from().minus(a.from()), scale), b.from());
            offer(nearestOn(a, near.to().minus(a.from()), scale), b.to());
        }
    }

    /** The point of an edge that is nearest to the one at an offset from its start. */
    private static Vec nearestOn(Edge edge, Vec offset, Vec scale) {
        Vec along = Earth.inMetres(edge.vector(), scale);
        double fraction = along.dot(Earth.inMetres(offset, scale)) / along.dot(along);
        return fraction >= 1 ? edge.to() : fraction > 0 ? edge.from().plus(edge.vector(), fraction) : edge.from();
    }

    private void offer(Vec a, Vec b) {
        effort.add(Effort.TEST);
        double between = Earth.distance(a, b);
        if (between < distance) {
            distance = between;
            pointA = a;
            pointB = b;
        }
    }

    private static double lowerBound(Edge a, Edge b) {
        return Earth.distanceBelow(a.bounds(), b.bounds());
    }

    /** An edge's length in metres at its widest latitude, to within a percent. */
    private static double lengthAbove(Edge edge) {
        Bounds box = edge.bounds();
        double lowest = Math.max(0, Math.max(box.minY(), -box.maxY()));
        return Earth.RADIUS * Earth.DEGREE * Vec.length(box.width() * Earth.sineBelow(90 - lowest), box.height());
    }
}
