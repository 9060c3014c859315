package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The jumps that give a {@link Descent} its starts. They come from a fixed seed, so an answer never varies. */
final class Perturbation {
    /** A shape that overlaps this many of its own size or larger is in a pile. */
    private static final int PILE = 24;

    private static final int MAX_SCATTER_ROUNDS = 24;

    /** The search for a free place spirals out from this share of a shape's size, by this factor at each sample. */
    private static final double FIRST_RADIUS = 0.2;

    private static final double SPIRAL_GROWTH = 1.015;
    private static final int MAX_SAMPLES = 2000;
    private static final int MAX_OVERLAPS_SAMPLED = 8;

    private final Problem problem;

    /** Its sequence is specified, unlike that of the newer generators. */
    private final Random random = new Random(1);

    Perturbation(Problem problem) {
        this.problem = problem;
    }

    /** Moves each shape by up to a share of its size, which also breaks the symmetry of coinciding shapes. */
    void jitter(Placement placement, double share) {
        for (int i = 0; i < placement.size(); i++) {
            jitter(placement, i, share);
        }
    }

    /** The same for only the shapes that are in conflict, so that those which abut at rest stay so. */
    void jitterBlocked(Placement placement, double share) {
        for (int i : blocked(placement)) {
            jitter(placement, i, share);
        }
    }

    private void jitter(Placement placement, int i, double share) {
        Bounds room = placement.item(i).bounds().grown(problem.query().clearance() / 2);
        Vec way = inDisc();
        placement.setMove(i, placement.move(i).plus(new Vec(way.x() * room.width(), way.y() * room.height()), share));
    }

    private List<Integer> blocked(Placement placement) {
        var blocked = new ArrayList<Integer>();
        try (var neighbours = new Neighbours(problem, placement)) {
            for (int i = 0; i < placement.size(); i++) {
                if (neighbours.blocks(i, placement.move(i))) {
                    blocked.add(i);
                }
            }
        }
        return blocked;
    }

    /** Scatters piles ever wider until each shape overlaps only a few, and returns how many shapes were in one. */
    int scatterPiles(Placement placement) {
        var piled = new BitSet();
        var crowded = new BitSet();
        crowded.set(0, placement.size());
        double spread = 0.5;
        for (int round = 0; round < MAX_SCATTER_ROUNDS; round++, spread *= 1.5) {
            try (var neighbours = new Neighbours(problem, placement)) {
                for (int i = crowded.nextSetBit(0); i >= 0; i = crowded.nextSetBit(i + 1)) {
                    crowded.set(i, isCrowded(placement, neighbours, i));
                }
            }
            if (crowded.isEmpty()) {
                break;
            }
            piled.or(crowded);
            for (int i = crowded.nextSetBit(0); i >= 0; i = crowded.nextSetBit(i + 1)) {
                Item item = placement.item(i);
                placement.setMove(i, problem.clamp(item, inDisc().times(spread * item.size())));
            }
        }
        return piled.cardinality();
    }

    private boolean isCrowded(Placement placement, Neighbours neighbours, int i) {
        Item item = placement.item(i);
        int[] overlaps = {0};
        neighbours.search(i, placement.move(i), 0, PILE, (other, j) -> {
            boolean counts = j != placement.fixed()
                    && other.size() >= item.size() / 2
                    && neighbours.conflict(i, placement.move(i), other, j);
            overlaps[0] += counts ? 1 : 0;
            return counts;
        });
        return overlaps[0] == PILE;
    }

    /** Takes up to {@code most} jammed shapes to the nearest free place, or failing that the least covered. */
    void relocateJammed(Placement placement, int most) {
        List<Integer> jammed = blocked(placement);
        Collections.shuffle(jammed, random);
        try (var neighbours = new Neighbours(problem, placement)) {
            for (int i : jammed.subList(0, Math.min(most, jammed.size()))) {
                if (neighbours.blocks(i, placement.move(i))) {
                    placement.setMove(i, leastCovered(placement, neighbours, i));
                    neighbours.moved(i);
                }
            }
        }
    }

    private Vec leastCovered(Placement placement, Neighbours neighbours, int i) {
        Item item = placement.item(i);
        Bounds allowed = problem.allowedMoves(item);
        Vec centre = problem.clamp(item, Vec.ZERO);
        Vec best = placement.move(i);
        double least = Double.POSITIVE_INFINITY;
        double radius = FIRST_RADIUS * (item.size() > 0 ? item.size() : best.length());
        double farthest = allowed == null ? Double.POSITIVE_INFINITY : 2 * allowed.diagonal() + item.size();
        for (int k = 0; k < MAX_SAMPLES && least > 0 && radius < farthest; k++, radius *= SPIRAL_GROWTH) {
            Vec move = problem.clamp(item, centre.plus(inDisc().unit(), radius));
            boolean elsewhere = move.minus(placement.move(i)).length() > FIRST_RADIUS * item.size();
            double overlap = elsewhere ? overlapAt(placement, neighbours, i, move) : least;
            if (overlap < least) {
                least = overlap;
                best = move;
            }
        }
        return best;
    }

    private double overlapAt(Placement placement, Neighbours neighbours, int i, Vec move) {
        double[] sum = {0};
        neighbours.search(i, move, 0, MAX_OVERLAPS_SAMPLED, (other, j) -> {
            double gap = problem.gaps()
                    .between(placement.item(i), other, placement.move(j).minus(move))
                    .distance();
            sum[0] += gap < 0 ? gap * gap : 0;
            return gap < 0;
        });
        return sum[0];
    }

    private Vec inDisc() {
        Vec point;
        do {
            point = new Vec(2 * random.nextDouble() - 1, 2 * random.nextDouble() - 1);
        } while (point.length() > 1);
        return point;
    }
}
