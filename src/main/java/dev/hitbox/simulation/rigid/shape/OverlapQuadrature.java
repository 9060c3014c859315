package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The moments of the area that convex pieces cover more than once, counted for each extra time. It integrates over
 * vertical lines by two-point Gauss quadrature, in strips that end at every vertex. That is exact for straight edges
 * that do not cross, and good to about a hundred-thousandth of the whole otherwise.
 */
final class OverlapQuadrature {
    private static final int MIN_STRIPS = 1024;

    /** Bounds the strips times the vertices. A shape of thousands of vertices gets even strips instead, and fewer. */
    private static final int MAX_WORK = 1 << 25;

    private static final int FEWEST_STRIPS = 64;
    private static final double GAUSS_POINT = 0.5 / Math.sqrt(3);

    private final List<Convex> pieces;
    private final List<Bounds> bounds;
    private final Budget budget;

    private record Span(double low, double high) {}

    private OverlapQuadrature(List<Convex> pieces, Budget budget) {
        this.pieces = pieces;
        this.budget = budget;
        bounds = pieces.stream().map(Convex::bounds).toList();
    }

    static Moments of(List<Convex> pieces, Budget budget) {
        return new OverlapQuadrature(pieces, budget).integrate();
    }

    private Moments integrate() {
        double[] cuts = pieces.stream()
                .flatMapToDouble(piece -> piece.vertices().toList().stream()
                        .flatMapToDouble(
                                vertex -> DoubleStream.of(vertex.x() - piece.radius(), vertex.x() + piece.radius())))
                .sorted()
                .toArray();
        int affordable = Math.max(FEWEST_STRIPS, MAX_WORK / cuts.length);
        int minStrips = Math.min(MIN_STRIPS, affordable);
        if (cuts.length > affordable) {
            cuts = new double[] {cuts[0], cuts[cuts.length - 1]};
            minStrips = affordable;
        }
        double whole = cuts[cuts.length - 1] - cuts[0];
        Moments sum = Moments.NONE;
        for (int i = 1; i < cuts.length; i++) {
            int strips = (int) Math.ceil(minStrips * (cuts[i] - cuts[i - 1]) / whole);
            for (int strip = 0; strip < strips; strip++) {
                double width = (cuts[i] - cuts[i - 1]) / strips;
                double middle = cuts[i - 1] + (strip + 0.5) * width;
                sum = sum.plus(onLine(middle - GAUSS_POINT * width), width / 2)
                        .plus(onLine(middle + GAUSS_POINT * width), width / 2);
            }
        }
        return sum;
    }

    /** Per unit of width. */
    private Moments onLine(double x) {
        budget.spend(pieces.size());
        var spans = new ArrayList<Span>();
        for (int i = 0; i < pieces.size(); i++) {
            if (bounds.get(i).minX() < x && x < bounds.get(i).maxX()) {
                spans.add(span(pieces.get(i), x));
            }
        }
        spans.sort(Comparator.comparingDouble(Span::low));
        Moments sum = Moments.NONE;
        double covered = Double.NEGATIVE_INFINITY;
        for (Span span : spans) {
            double length = Math.min(covered, span.high) - span.low;
            if (length > 0) {
                var middle = new Vec(x, span.low + length / 2);
                sum = sum.plus(new Moments(1, middle, middle.dot(middle) + length * length / 12), length);
            }
            covered = Math.max(covered, span.high);
        }
        return sum;
    }

    /** Where a line crosses the discs at a piece's vertices, and its edges moved out by the radius. */
    private Span span(Convex piece, double x) {
        budget.spend(16L * piece.size());
        double r = piece.radius();
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < piece.size(); i++) {
            Vec vertex = piece.vertices().get(i);
            double aside = x - vertex.x();
            if (Math.abs(aside) <= r) {
                double half = Math.sqrt(r * r - aside * aside);
                low = Math.min(low, vertex.y() - half);
                high = Math.max(high, vertex.y() + half);
            }
            Vec edge = piece.vertices().get((i + 1) % piece.size()).minus(vertex);
            Vec start = vertex.plus(edge.unit().right(), r);
            double fraction = (x - start.x()) / edge.x();
            if (fraction >= 0 && fraction <= 1) {
                low = Math.min(low, start.y() + fraction * edge.y());
                high = Math.max(high, start.y() + fraction * edge.y());
            }
        }
        return new Span(low, high);
    }
}
