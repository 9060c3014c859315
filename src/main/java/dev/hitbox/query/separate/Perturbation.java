package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.DisjointSets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;

/** The jumps that give a {@link Descent} its starts. They come from a fixed seed, so an answer never varies. */
final class Perturbation {
    /** The search for a free place spirals out from this fraction of a shape's size, by this factor at each sample. */
    private static final double FIRST_RADIUS = 0.2;

    private static final double SPIRAL_GROWTH = 1.015;
    private static final int MAX_SAMPLES = 2000;
    private static final int MAX_OVERLAPS_SAMPLED = 8;
    private static final int SHAPES_PER_RELOCATION = 24;
    private static final int MAX_FAILED_EVICTIONS = 16;

    /** A move that was tried, and the sum of the squared depths of the overlaps there. */
    private record Sample(Vec move, double overlap) {}

    private final Constraints constraints;

    /** Its sequence is specified, unlike that of the newer generators. */
    private final Random random = new Random(1);

    Perturbation(Constraints constraints) {
        this.constraints = constraints;
    }

    /** Moves each shape by up to a fraction of its size, which also breaks the symmetry of coinciding shapes. */
    void jitter(Placement placement, double fraction) {
        for (int i = 0; i < placement.size(); i++) {
            jitter(placement, i, fraction);
        }
    }

    /** The same for only the shapes that are in conflict, so that those which abut at rest stay so. */
    void jitterBlocked(Placement placement, double fraction) {
        for (int i : blocked(placement)) {
            jitter(placement, i, fraction);
        }
    }

    private void jitter(Placement placement, int i, double fraction) {
        Bounds room = placement.item(i).bounds().grown(constraints.query().clearance() / 2);
        Vec way = inDisc();
        placement.setMove(
                i, placement.move(i).plus(new Vec(way.x() * room.width(), way.y() * room.height()), fraction));
    }

    private List<Integer> blocked(Placement placement) {
        try (var neighbours = new Neighbours(constraints, placement)) {
            return neighbours.blocked().boxed().toList();
        }
    }

    /**
     * Takes a few shapes of each jam to the nearest free place, or failing that the least covered. A jam is a set of
     * shapes that conflicts connect, such as a column too long for the room between two obstacles.
     */
    void relocateJammed(Placement placement) {
        try (var neighbours = new Neighbours(constraints, placement)) {
            for (List<Integer> jam : jams(placement, neighbours)) {
                Collections.shuffle(jam, random);
                for (int i : jam.subList(0, 1 + jam.size() / SHAPES_PER_RELOCATION)) {
                    placement.setMove(i, leastCovered(placement, neighbours, i).move());
                    neighbours.moved(i);
                }
            }
        }
    }

    /** Takes each shape in conflict to a free place, until a few have found none. In the open, there is always one. */
    void evictBlocked(Placement placement) {
        int failures = 0;
        try (var neighbours = new Neighbours(constraints, placement)) {
            for (int i = 0; i < placement.size() && failures < MAX_FAILED_EVICTIONS; i++) {
                if (neighbours.blocks(i, placement.move(i))) {
                    Sample place = leastCovered(placement, neighbours, i);
                    if (place.overlap() == 0) {
                        placement.setMove(i, place.move());
                        neighbours.moved(i);
                    } else {
                        failures++;
                    }
                }
            }
        }
    }

    private Collection<List<Integer>> jams(Placement placement, Neighbours neighbours) {
        List<Integer> blocked = blocked(placement);
        var sets = new DisjointSets(placement.size());
        for (int i : blocked) {
            Vec move = placement.move(i);
            neighbours.search(
                    i,
                    move,
                    0,
                    MAX_OVERLAPS_SAMPLED,
                    (other, j) -> j != placement.fixed() && neighbours.conflict(i, move, other, j) && sets.union(i, j));
        }
        var jams = new TreeMap<Integer, List<Integer>>();
        blocked.forEach(i ->
                jams.computeIfAbsent(sets.find(i), root -> new ArrayList<>()).add(i));
        return jams.values();
    }

    private Sample leastCovered(Placement placement, Neighbours neighbours, int i) {
        Item item = placement.item(i);
        Bounds allowed = constraints.allowedMoves(item);
        Vec centre = constraints.clamp(item, Vec.ZERO);
        Vec best = placement.move(i);
        double least = Double.POSITIVE_INFINITY;
        double radius = FIRST_RADIUS * (item.size() > 0 ? item.size() : best.length());
        double farthest = allowed == null ? Double.POSITIVE_INFINITY : 2 * allowed.diagonal() + item.size();
        for (int k = 0; k < MAX_SAMPLES && least > 0 && radius < farthest; k++, radius *= SPIRAL_GROWTH) {
            Vec move = constraints.clamp(item, centre.plus(inDisc().unit(), radius));
            boolean elsewhere = move.minus(placement.move(i)).length() > FIRST_RADIUS * item.size();
            double overlap = elsewhere && constraints.exit(item, move) == null
                    ? overlapAt(placement, neighbours, i, move)
                    : least;
            if (overlap < least) {
                least = overlap;
                best = move;
            }
        }
        return new Sample(best, least);
    }

    private double overlapAt(Placement placement, Neighbours neighbours, int i, Vec move) {
        double[] sum = {0};
        neighbours.search(i, move, 0, MAX_OVERLAPS_SAMPLED, (other, j) -> {
            double gap = constraints
                    .gaps()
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
