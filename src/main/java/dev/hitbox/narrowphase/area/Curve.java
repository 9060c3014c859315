package dev.hitbox.narrowphase.area;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.convex.LineClip;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.List;
import java.util.function.Consumer;

/** A straight or circular piece of an outline, with the region on its left, and a parameter that runs from 0 to 1. */
public sealed interface Curve {
    Vec at(double t);

    Vec outwardAt(double t);

    /** The parameter of the curve's point that lies abreast of this one; outside 0 to 1 if there is none. */
    double parameterOf(Vec point);

    Bounds bounds();

    Curve between(double from, double to);

    /**
     * Visits chords that follow the curve, and within a window fall short of it by at most {@code sagitta}. An arc is halved
     * only where it reaches into the window, so a huge circle costs no more than a small one.
     */
    void forEachChord(Bounds window, double sagitta, Consumer<Edge> visitor);

    /** Its term in Green's theorem: the signed area that it sweeps, seen from a point. */
    default double areaFrom(Vec origin) {
        return at(0).minus(origin).cross(at(1).minus(at(0))) / 2;
    }

    /** Visits the curves of a shape that is no compound, at least those that meet a region, in order. */
    static void forEachNear(Outline outline, Bounds region, Effort effort, Consumer<Curve> visitor) {
        if (outline.radius() == 0) {
            outline.forEachNear(region, effort, edge -> visitor.accept(new Line(edge)));
            return;
        }
        Edge core = outline.edge(0);
        Vec side = core.outward();
        for (Edge onward : List.of(Edge.between(core.to(), core.from()), core)) {
            for (int quarter = 0; quarter < 2; quarter++, side = side.left()) {
                var arc = new Arc(onward.from(), outline.radius(), side, side.left());
                if (arc.bounds().intersects(region)) {
                    visitor.accept(arc);
                }
            }
            Edge straight = onward.translated(side.times(outline.radius()));
            if (!core.isPoint() && straight.bounds().intersects(region)) {
                visitor.accept(new Line(straight));
            }
        }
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

        @Override
        public void forEachChord(Bounds window, double sagitta, Consumer<Edge> visitor) {
            visitor.accept(edge);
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

        @Override
        public Bounds bounds() {
            return chord().bounds().grown(bulge());
        }

        @Override
        public void forEachChord(Bounds window, double sagitta, Consumer<Edge> visitor) {
            if (bulge() <= 2 * sagitta || !bounds().intersects(window)) {
                visitor.accept(chord());
            } else {
                Vec middle = outwardAt(0.5);
                new Arc(center, radius, start, middle).forEachChord(window, sagitta, visitor);
                new Arc(center, radius, middle, end).forEachChord(window, sagitta, visitor);
            }
        }

        private Edge chord() {
            return Edge.between(center.plus(start, radius), center.plus(end, radius));
        }

        /** A quarter of the chord squared, over the radius: up to twice the sagitta, in a form that does not cancel. */
        private double bulge() {
            return radius * end.minus(start).dot(end.minus(start)) / 4;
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
}
