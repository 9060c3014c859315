package dev.hitbox.query.separate;

import dev.hitbox.geometry.Vec;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Spreads a pile to a density at which its shapes can fit, by sliced optimal transport. Contacts alone would take
 * hundreds of rounds to carry the pressure out. Each pass cuts the plane into strips at a new angle, and spaces the
 * shapes along each strip by their areas, in their order, by isotonic regression (pool adjacent violators).
 */
final class PileSpreading {
    /** About what shapes reach when they settle at random. */
    private static final double DENSITY = 0.8;

    /** In sides of a square of the mean area. */
    private static final double STRIP_WIDTH = 5;

    /** The mean step, in the same unit, below which spreading has ended. */
    private static final double CALM = 0.15;

    /** An island is a pile if so many of its shapes travel over so many times their size. Contacts suit any other. */
    private static final int MIN_TRAVELLERS = 400;

    private static final double MIN_TRAVEL = 2;

    /** A strip's contents take at least this many passes to double in length. */
    private static final int GROWTH_PASSES = 8;

    private static final int MAX_PASSES = 400;
    private static final double GOLDEN_DEGREES = 137.50776405003785;

    /** A shape's centre, along its strip, and the length of the strip that its area takes. */
    private record Slot(int shape, double strip, double along, double length) {}

    private final Constraints constraints;
    private final Placement placement;
    private final List<Integer> members;
    private final double[] areas;
    private final double side;

    private PileSpreading(Constraints constraints, Placement placement, List<Integer> members) {
        this.constraints = constraints;
        this.placement = placement;
        this.members = members;
        double clearance = constraints.query().clearance();
        areas = members.stream()
                .map(placement::item)
                .mapToDouble(item -> item.shape().area() + clearance * item.size())
                .toArray();
        side = Math.sqrt(Arrays.stream(areas).average().orElse(0));
    }

    /** Returns whether an island is a pile. If so it anchors its shapes where they have room. */
    static boolean spread(Constraints constraints, Placement placement, List<Integer> members) {
        return members.size() > MIN_TRAVELLERS && new PileSpreading(constraints, placement, members).run();
    }

    private boolean run() {
        List<Vec> before = members.stream().map(placement::move).toList();
        for (int pass = 0, calm = 0; side > 0 && pass < MAX_PASSES && calm < 2; pass++) {
            calm = pass(Vec.atDegrees(pass * GOLDEN_DEGREES)) < CALM * side ? calm + 1 : 0;
        }
        boolean pile = members.stream()
                        .filter(i -> placement.move(i).length()
                                > MIN_TRAVEL * placement.item(i).size())
                        .count()
                >= MIN_TRAVELLERS;
        for (int k = 0; k < members.size(); k++) {
            if (pile) {
                placement.anchorWhereItLies(members.get(k));
            } else {
                placement.setMove(members.get(k), before.get(k));
            }
        }
        return pile;
    }

    /** Returns the mean step. */
    private double pass(Vec axis) {
        constraints.gaps().spend(64L * areas.length);
        double width = STRIP_WIDTH * side;
        var slots = new Slot[areas.length];
        Arrays.setAll(slots, k -> {
            Vec centre = placement.bounds(members.get(k)).center();
            double length = Math.min(areas[k] / width, Math.sqrt(areas[k])) / DENSITY;
            return new Slot(members.get(k), Math.floor(axis.cross(centre) / width), centre.dot(axis), length);
        });
        Arrays.sort(slots, Comparator.comparingDouble(Slot::strip).thenComparingDouble(Slot::along));
        double travelled = 0;
        for (int from = 0, to = 0; from < slots.length; from = to) {
            while (to < slots.length && slots[to].strip == slots[from].strip) {
                to++;
            }
            double[] steps = steps(Arrays.copyOfRange(slots, from, to));
            // Half of the way, since other directions will take their share of the excess. A step much longer than the
            // strip's contents would draw them into a line, which later passes could only fold.
            double longest = Math.min(width, (side + slots[to - 1].along - slots[from].along) / (2 * GROWTH_PASSES));
            double fraction = Math.min(
                    0.5, longest / Arrays.stream(steps).map(Math::abs).max().orElse(0));
            for (int k = from; k < to; k++) {
                int i = slots[k].shape;
                Vec move =
                        constraints.clamp(placement.item(i), placement.move(i).plus(axis, fraction * steps[k - from]));
                if (constraints.exit(placement.item(i), move) == null) {
                    travelled += move.minus(placement.move(i)).length() * 0.5 / fraction;
                    placement.setMove(i, move);
                }
            }
        }
        return travelled / slots.length;
    }

    /** The least steps, in the sense of squares, after which no two slots of a strip overlap. */
    private static double[] steps(Slot[] strip) {
        // Less the lengths before it, each position has only to be no lower than the last.
        var lowered = new double[strip.length];
        var poolStarts = new int[strip.length + 1];
        var poolMeans = new double[strip.length];
        int pools = 0;
        double before = 0;
        for (int k = 0; k < strip.length; k++) {
            lowered[k] = strip[k].along - before - strip[k].length / 2;
            before += strip[k].length;
            double mean = lowered[k];
            int start = k;
            while (pools > 0 && poolMeans[pools - 1] > mean) {
                pools--;
                int earlier = start - poolStarts[pools];
                mean += (poolMeans[pools] - mean) * earlier / (earlier + k + 1 - start);
                start = poolStarts[pools];
            }
            poolStarts[pools] = start;
            poolMeans[pools++] = mean;
        }
        poolStarts[pools] = strip.length;
        var steps = new double[strip.length];
        for (int pool = 0; pool < pools; pool++) {
            for (int k = poolStarts[pool]; k < poolStarts[pool + 1]; k++) {
                steps[k] = poolMeans[pool] - lowered[k];
            }
        }
        return steps;
    }
}
