package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * Trapezoidal decomposition: a vertical line through each vertex cuts a polygon into trapezoids, and those that follow
 * each other are merged while they stay convex. Holes and rings that touch need no care, and it cannot fail.
 */
final class SlabDecomposition {
    /** A slab narrower than this share of the polygon is left out, since rounding would decide its normals. */
    private static final double MIN_WIDTH = 1e-9;

    private static final int BYTES_PER_VERTEX = 160;

    private SlabDecomposition() {}

    private record Edge(Vec left, Vec right) {
        Vec at(double x) {
            double share = (x - left.x()) / (right.x() - left.x());
            return x == right.x() ? right : new Vec(x, left.y() + share * (right.y() - left.y()));
        }

        /** Positive if the other edge is the steeper. */
        double turnTo(Edge other) {
            return right.minus(left).cross(other.right.minus(other.left));
        }
    }

    /** A convex piece that may still grow to the right. */
    private static final class Run {
        private final List<Vec> corners = new ArrayList<>();
        private Edge floor;
        private Edge ceiling;
        private double end;

        Run(Edge floor, Edge ceiling, double start) {
            this.floor = floor;
            this.ceiling = ceiling;
            corners.add(floor.at(start));
            corners.add(ceiling.at(start));
        }

        boolean extend(Edge nextFloor, Edge nextCeiling, double from) {
            boolean fits = end == from
                    && floor.at(end).y() == nextFloor.at(end).y()
                    && ceiling.at(end).y() == nextCeiling.at(end).y()
                    && floor.turnTo(nextFloor) >= 0
                    && ceiling.turnTo(nextCeiling) <= 0;
            if (fits) {
                floor = follow(floor, nextFloor);
                ceiling = follow(ceiling, nextCeiling);
            }
            return fits;
        }

        private Edge follow(Edge edge, Edge next) {
            if (!edge.equals(next)) {
                corners.add(next.at(end));
            }
            return next;
        }

        Convex close() {
            corners.add(floor.at(end));
            corners.add(ceiling.at(end));
            return Convex.byMonotoneChain(Points.of(corners), 0);
        }
    }

    static void cut(Polygon polygon, Budget budget, Consumer<Convex> out) {
        long bytes = (long) BYTES_PER_VERTEX * polygon.vertexCount();
        budget.reserve(bytes);
        Deque<Edge> ahead = edgesFromTheLeft(polygon);
        double[] cuts = ahead.stream()
                .flatMap(edge -> List.of(edge.left, edge.right).stream())
                .mapToDouble(Vec::x)
                .sorted()
                .toArray();
        double minWidth = MIN_WIDTH * polygon.bounds().width();
        var crossing = new ArrayList<Edge>();
        Deque<Run> open = new ArrayDeque<>();
        for (int i = 1; i < cuts.length; i++) {
            double from = cuts[i - 1];
            double to = cuts[i];
            if (to - from > minWidth) {
                while (!ahead.isEmpty() && ahead.getFirst().left.x() <= from) {
                    crossing.add(ahead.removeFirst());
                }
                crossing.removeIf(edge -> edge.right.x() <= from);
                budget.spend(32L * crossing.size());
                crossing.sort(Comparator.comparingDouble(
                        edge -> edge.at((from + to) / 2).y()));
                open = advance(open, crossing, from, to, out);
            }
        }
        open.forEach(run -> out.accept(run.close()));
        budget.release(bytes);
    }

    /** Takes one slab, whose edges alternate between floors and ceilings, and returns the runs that reach its end. */
    private static Deque<Run> advance(Deque<Run> open, List<Edge> edges, double from, double to, Consumer<Convex> out) {
        var reaching = new ArrayDeque<Run>();
        for (int k = 1; k < edges.size(); k += 2) {
            Edge floor = edges.get(k - 1);
            Edge ceiling = edges.get(k);
            while (!open.isEmpty()
                    && open.getFirst().floor.at(from).y() < floor.at(from).y()) {
                out.accept(open.removeFirst().close());
            }
            boolean extended = !open.isEmpty() && open.getFirst().extend(floor, ceiling, from);
            Run run = extended ? open.removeFirst() : new Run(floor, ceiling, from);
            run.end = to;
            reaching.add(run);
        }
        open.forEach(run -> out.accept(run.close()));
        return reaching;
    }

    private static Deque<Edge> edgesFromTheLeft(Polygon polygon) {
        var rings = new ArrayList<>(polygon.holes());
        rings.add(polygon.vertices());
        var edges = new ArrayList<Edge>();
        for (Points ring : rings) {
            for (int i = 0; i < ring.size(); i++) {
                Vec a = ring.get(i);
                Vec b = ring.get((i + 1) % ring.size());
                if (a.x() != b.x()) {
                    edges.add(a.x() < b.x() ? new Edge(a, b) : new Edge(b, a));
                }
            }
        }
        edges.sort(Comparator.comparingDouble(edge -> edge.left.x()));
        return new ArrayDeque<>(edges);
    }
}
