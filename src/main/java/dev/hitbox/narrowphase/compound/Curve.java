package dev.hitbox.narrowphase.compound;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.area.CircleIntersection;
import dev.hitbox.narrowphase.convex.LineClip;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** A straight or circular piece of an outline, with the region on its left, and a parameter that runs from 0 to 1. */
sealed interface Curve {
    Vec at(double t);

    Vec outwardAt(double t);

    /** The parameter of the curve's point that lies abreast of this one; outside 0 to 1 if there is none. */
    double parameterOf(Vec point);

    Bounds bounds();

    Curve between(double from, double to);

    /** Its term in Green's theorem: the signed area that it sweeps, seen from a point. */
    default double areaFrom(Vec origin) {
        return at(0).minus(origin).cross(at(1).minus(at(0))) / 2;
    }

    /** Visits the curves of a shape that is no compound, at least those that meet a region. */
    static void forEachNear(Outline outline, Bounds region, Effort effort, Consumer<Curve> visitor) {
        if (outline.radius() == 0) {
            outline.forEachNear(region, effort, edge -> visitor.accept(new Line(edge)));
            return;
        }
        Edge core = outline.edge(0);
        Vec side = core.outward();
        var curves = new ArrayList<Curve>();
        for (int quarter = 0; quarter < 4; quarter++, side = side.left()) {
            curves.add(new Arc(quarter < 2 ? core.to() : core.from(), outline.radius(), side, side.left()));
            if (quarter % 2 == 0 && !core.isPoint()) {
                Edge along = quarter == 0 ? core : Edge.between(core.to(), core.from());
                curves.add(new Line(along.translated(side.times(outline.radius()))));
            }
        }
        curves.removeIf(curve -> !curve.bounds().intersects(region));
        curves.forEach(visitor);
    }

    /** Visits the points where the whole lines or circles of two curves cross, or come within {@code slack}. */
    static void forEachIntersection(Curve a, Curve b, double slack, Consumer<Vec> visitor) {
        if (a instanceof Line line) {
            line.forEachIntersection(b, slack, visitor);
        } else if (b instanceof Line line) {
            line.forEachIntersection(a, slack, visitor);
        } else if (a instanceof Arc one && b instanceof Arc other) {
            CircleIntersection.forEachPoint(one.center, one.radius, other.center, other.radius, slack, visitor);
        }
    }

    record Line(Edge edge) implements Curve {
        @Override
        public Vec at(double t) {
            return t == 1 ? edge.to() : edge.from().plus(edge.vector(), t);
        }

        @Override
        public Vec outwardAt(double t) {
            return edge.outward();
        }

        @Override
        public double parameterOf(Vec point) {
            return point.minus(edge.from()).dot(edge.vector().unit()) / edge.length();
        }

        @Override
        public Bounds bounds() {
            return edge.bounds();
        }

        @Override
        public Line between(double from, double to) {
            return new Line(Edge.between(at(from), at(to)));
        }

        private void forEachIntersection(Curve other, double slack, Consumer<Vec> visitor) {
            if (other instanceof Arc arc) {
                Vec direction = edge.vector().unit();
                LineClip clip = LineClip.through(
                        Edge.between(arc.center, arc.center), arc.radius, slack, edge.from(), direction);
                if (clip.enter() <= clip.exit()) {
                    visitor.accept(edge.from().plus(direction, clip.enter()));
                    visitor.accept(edge.from().plus(direction, clip.exit()));
                }
                return;
            }
            Edge across = ((Line) other).edge;
            double atStart = across.side(edge.x1(), edge.y1());
            double atEnd = across.side(edge.x2(), edge.y2());
            if ((atStart < 0) != (atEnd < 0)) {
                visitor.accept(at(atStart / (atStart - atEnd)));
            }
        }
    }

    /**
     * Counter-clockwise over at most a quarter turn, between two unit vectors. Its parameter runs along the chord,
     * which spares trigonometry.
     */
    record Arc(Vec center, double radius, Vec start, Vec end) implements Curve {
        @Override
        public Vec at(double t) {
            return center.plus(outwardAt(t), radius);
        }

        @Override
        public Vec outwardAt(double t) {
            return start.times(1 - t).plus(end, t).unit();
        }

        @Override
        public double parameterOf(Vec point) {
            Vec radial = point.minus(center);
            double swept = start.cross(radial);
            return radial.dot(start.plus(end)) > 0 ? swept / (swept + radial.cross(end)) : -1;
        }

        /** The sagitta is at most a quarter of the chord squared, over the radius. */
        @Override
        public Bounds bounds() {
            Vec chord = end.minus(start);
            return Bounds.between(center.plus(start, radius), center.plus(end, radius))
                    .grown(radius * chord.dot(chord) / 4);
        }

        @Override
        public Arc between(double from, double to) {
            return new Arc(center, radius, outwardAt(from), outwardAt(to));
        }

        @Override
        public double areaFrom(Vec origin) {
            double angle = StrictMath.atan2(start.cross(end), start.dot(end));
            return Curve.super.areaFrom(origin) + CircleIntersection.segmentArea(radius, angle);
        }
    }

    /**
     * Clips one curve against shapes, one after another. Each shape's outline cuts the curve into pieces that lie
     * wholly on one side of it, and a test of each piece tells whether to remove it.
     */
    final class Clipper {
        private final Curve curve;
        private final Bounds bounds;
        private final double slack;
        private final Effort effort;

        /** Disjoint intervals of the curve's parameter, by their start. */
        private final TreeMap<Double, Double> removed = new TreeMap<>();

        /** Judges a piece against the shape at this index, whose outline it does not cross. */
        @FunctionalInterface
        interface PieceTest {
            boolean removes(Curve piece, int index);
        }

        Clipper(Curve curve, double slack, Effort effort) {
            this.curve = curve;
            this.bounds = curve.bounds().grown(slack);
            this.slack = slack;
            this.effort = effort;
        }

        /** Clips against those of the shapes within {@code reach} that pass a filter, until nothing is left. */
        Clipper clip(Components shapes, double reach, IntPredicate filter, PieceTest test) {
            var near = new ArrayList<Integer>();
            shapes.forEachNear(bounds.grown(reach), effort, near::add);
            // In a pile, a few shapes from all over it cover the curve. The order does not change the result.
            Collections.shuffle(near, new Random(0));
            for (int k = 0; k < near.size() && removed.getOrDefault(0.0, 0.0) < 1; k++) {
                int index = near.get(k);
                double from = 0;
                for (double to : filter.test(index) ? cuts(shapes.get(index).outline(), reach) : Set.<Double>of()) {
                    if (test.removes(curve.between(from, to), index)) {
                        remove(from, to);
                    }
                    from = to;
                }
            }
            return this;
        }

        /** Rising parameters, of which the last is 1. One too many does no harm. */
        private Set<Double> cuts(Outline outline, double reach) {
            var cuts = new TreeSet<>(List.of(1.0));
            Consumer<Vec> cutAt = point -> {
                double t = curve.parameterOf(point);
                if (t > 0 && t < 1) {
                    cuts.add(t);
                }
            };
            effort.add(4 * Effort.INSERT);
            Curve.forEachNear(outline, bounds.grown(reach), effort, other -> {
                effort.add(Effort.INSERT);
                Bounds near = other.bounds().grown(slack + reach);
                Curve.forEachIntersection(curve, other, slack, point -> {
                    if (near.contains(Bounds.at(point))) {
                        cutAt.accept(point);
                    }
                });
                // Curves that run together do not cross, and part where one of them ends.
                for (Vec end : List.of(other.at(0), other.at(1))) {
                    if (curve.at(curve.parameterOf(end)).minus(end).length() <= 2 * slack + reach) {
                        cutAt.accept(end);
                    }
                }
            });
            return cuts;
        }

        private void remove(double from, double to) {
            for (var met = removed.floorEntry(to);
                    met != null && met.getValue() >= from;
                    met = removed.floorEntry(to)) {
                from = Math.min(from, met.getKey());
                to = Math.max(to, met.getValue());
                removed.remove(met.getKey());
            }
            removed.put(from, to);
        }

        List<Curve> removed() {
            return removed.entrySet().stream()
                    .map(interval -> curve.between(interval.getKey(), interval.getValue()))
                    .toList();
        }

        /** Leaves out what is no longer than rounding, as between two shapes that cut the curve at the same point. */
        List<Curve> remaining() {
            var pieces = new ArrayList<Curve>();
            double from = 0;
            for (var interval : removed.entrySet()) {
                pieces.add(curve.between(from, interval.getKey()));
                from = interval.getValue();
            }
            pieces.add(curve.between(from, 1));
            pieces.removeIf(piece -> piece.at(1).minus(piece.at(0)).length() <= 4 * slack);
            return pieces;
        }
    }
}
