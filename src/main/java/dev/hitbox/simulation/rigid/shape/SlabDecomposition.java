package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a polygon into convex pieces, by trapezoidal decomposition. A vertical line sweeps it from the left, and at each
 * vertex ends the trapezoids beside that vertex and begins new ones. Trapezoids that follow each other are merged while
 * they stay convex. Holes and rings that touch need no care, and it cannot fail.
 */
final class SlabDecomposition {
    /** A slab narrower than this fraction of the polygon is left out, since rounding would decide its normals. */
    private static final double MIN_WIDTH = 1e-9;

    private static final int BYTES_PER_VERTEX = 160;

    private final Budget budget;
    private final Consumer<Convex> out;

    private final List<Edge> edges;

    /** The edges that the sweep line crosses, from the bottom up: floors and ceilings in turn. Numbers shift quickest. */
    private final int[] crossing;

    private int crossed;

    /** Those whose neighbours have changed since the last slab. */
    private final List<Edge> disturbed = new ArrayList<>();

    private static final class Edge {
        private final Vec left;
        private final Vec right;
        private final int number;
        private boolean crossed;

        /** The piece that it bounds. */
        private @Nullable Run run;

        Edge(int number, Vec left, Vec right) {
            this.number = number;
            this.left = left;
            this.right = right;
        }

        Vec at(double x) {
            double fraction = (x - left.x()) / (right.x() - left.x());
            return x == right.x() ? right : new Vec(x, left.y() + fraction * (right.y() - left.y()));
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

        Run(Edge floor, Edge ceiling, double start) {
            this.floor = floor;
            this.ceiling = ceiling;
            corners.add(floor.at(start));
            corners.add(ceiling.at(start));
        }

        /** Goes on between these edges, if they continue its own at x and keep it convex. */
        boolean extend(Edge nextFloor, Edge nextCeiling, double x) {
            boolean fits = floor.at(x).y() == nextFloor.at(x).y()
                    && ceiling.at(x).y() == nextCeiling.at(x).y()
                    && floor.turnTo(nextFloor) >= 0
                    && ceiling.turnTo(nextCeiling) <= 0;
            if (fits) {
                floor = follow(floor, nextFloor, x);
                ceiling = follow(ceiling, nextCeiling, x);
            }
            return fits;
        }

        private Edge follow(Edge edge, Edge next, double x) {
            if (edge != next) {
                corners.add(next.at(x));
            }
            return next;
        }

        Convex close(double x) {
            corners.add(floor.at(x));
            corners.add(ceiling.at(x));
            return Convex.byMonotoneChain(Points.of(corners), 0);
        }
    }

    private SlabDecomposition(List<Edge> edges, Budget budget, Consumer<Convex> out) {
        this.edges = edges;
        crossing = new int[edges.size()];
        this.budget = budget;
        this.out = out;
    }

    static void cut(Polygon polygon, Budget budget, Consumer<Convex> out) {
        try (var unused = budget.hold((long) BYTES_PER_VERTEX * polygon.vertexCount())) {
            new SlabDecomposition(edges(polygon), budget, out)
                    .sweep(MIN_WIDTH * polygon.bounds().width());
        }
    }

    private void sweep(double minWidth) {
        Deque<Edge> starting = sorted(edges.stream(), edge -> edge.left.x());
        Deque<Edge> ending = sorted(edges.stream(), edge -> edge.right.x());
        double[] cuts = edges.stream()
                .flatMapToDouble(edge -> DoubleStream.of(edge.left.x(), edge.right.x()))
                .sorted()
                .toArray();
        double middle = 0;
        double end = 0;
        for (int i = 1; i < cuts.length; i++) {
            double from = cuts[i - 1];
            if (cuts[i] - from > minWidth) {
                while (!ending.isEmpty() && ending.getFirst().right.x() <= from) {
                    remove(ending.removeFirst(), middle);
                }
                middle = (from + cuts[i]) / 2;
                while (!starting.isEmpty() && starting.getFirst().left.x() <= from) {
                    insert(starting.removeFirst(), middle);
                }
                beginSlab(end, from, middle);
                end = cuts[i];
            }
        }
        disturb(0, crossed);
        for (Run run : interruptedRuns(end)) {
            out.accept(run.close(end));
        }
    }

    private void insert(Edge edge, double x) {
        if (edge.right.x() > x) {
            int place = countBelow(edge, x);
            System.arraycopy(crossing, place, crossing, place + 1, crossed++ - place);
            crossing[place] = edge.number;
            edge.crossed = true;
            disturb(place - 1, place + 2);
        }
    }

    private void remove(Edge edge, double x) {
        if (edge.crossed) {
            int place = placeOf(edge, x);
            disturb(place - 1, place + 2);
            System.arraycopy(crossing, place + 1, crossing, place, --crossed - place);
            edge.crossed = false;
        }
    }

    private void disturb(int from, int to) {
        budget.spend(256 + crossed / 16);
        for (int place = Math.max(0, from); place < Math.min(crossed, to); place++) {
            disturbed.add(edges.get(crossing[place]));
        }
    }

    private int countBelow(Edge edge, double x) {
        double y = edge.at(x).y();
        int low = 0;
        for (int high = crossed; low < high; ) {
            int middle = (low + high) >>> 1;
            if (edges.get(crossing[middle]).at(x).y() < y) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Searches outward from where the edge should be, since rounding may have put it a little way off. */
    private int placeOf(Edge edge, double x) {
        int place = countBelow(edge, x);
        for (int step = 1; place < 0 || place >= crossed || crossing[place] != edge.number; step++) {
            place += step % 2 == 0 ? -step : step;
        }
        return place;
    }

    /** Extends or closes the runs of the disturbed edges, which have reached {@code end}, and opens new ones. */
    private void beginSlab(double end, double from, double middle) {
        Deque<Run> open = interruptedRuns(end);
        var pairs = new TreeSet<Integer>();
        disturbed.stream()
                .filter(edge -> edge.crossed)
                .distinct()
                .forEach(edge -> pairs.add(placeOf(edge, middle) / 2));
        disturbed.clear();
        for (int pair : pairs.headSet(crossed / 2)) {
            Edge floor = edges.get(crossing[2 * pair]);
            Edge ceiling = edges.get(crossing[2 * pair + 1]);
            while (!open.isEmpty()
                    && open.getFirst().floor.at(from).y() < floor.at(from).y()) {
                out.accept(open.removeFirst().close(end));
            }
            boolean extended = end == from && !open.isEmpty() && open.getFirst().extend(floor, ceiling, from);
            floor.run = ceiling.run = extended ? open.removeFirst() : new Run(floor, ceiling, from);
        }
        open.forEach(run -> out.accept(run.close(end)));
    }

    /** Takes the runs from the disturbed edges, from the bottom up. Both edges of such a run count as disturbed. */
    private Deque<Run> interruptedRuns(double x) {
        var runs = new ArrayList<Run>();
        for (Edge edge : List.copyOf(disturbed)) {
            Run run = edge.run;
            if (run != null) {
                runs.add(run);
                Collections.addAll(disturbed, run.floor, run.ceiling);
                run.floor.run = run.ceiling.run = null;
            }
        }
        return sorted(
                runs.stream(), run -> run.floor.at(x).y() + run.ceiling.at(x).y());
    }

    private static <T> Deque<T> sorted(Stream<T> items, ToDoubleFunction<T> key) {
        return new ArrayDeque<>(items.sorted(Comparator.comparingDouble(key)).toList());
    }

    private static List<Edge> edges(Polygon polygon) {
        var rings = new ArrayList<>(polygon.holes());
        rings.add(polygon.vertices());
        var edges = new ArrayList<Edge>();
        for (Points ring : rings) {
            for (int i = 0; i < ring.size(); i++) {
                Vec a = ring.get(i);
                Vec b = ring.get((i + 1) % ring.size());
                if (a.x() != b.x()) {
                    edges.add(a.x() < b.x() ? new Edge(edges.size(), a, b) : new Edge(edges.size(), b, a));
                }
            }
        }
        return edges;
    }
}
