package dev.hitbox.narrowphase.compound;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.area.Curve;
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

/**
 * Clips one curve against shapes, one after another. Each shape's outline cuts the curve into pieces that lie
 * wholly on one side of it, and a test of each piece tells whether to remove it.
 */
final class CurveClipper {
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

    CurveClipper(Curve curve, double slack, Effort effort) {
        this.curve = curve;
        this.bounds = curve.bounds().grown(slack);
        this.slack = slack;
        this.effort = effort;
    }

    /** Clips against those of the shapes within {@code reach} that pass a filter, until nothing is left. */
    CurveClipper clip(Components shapes, double reach, IntPredicate filter, PieceTest test) {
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
        for (var met = removed.floorEntry(to); met != null && met.getValue() >= from; met = removed.floorEntry(to)) {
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
