package dev.hitbox.query.separate;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.query.DisjointSets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two points are in one of the regions into which obstacles cut the plane, without building the regions.
 *
 * <p>The obstacles' edges, linked where they touch, form a graph that lies within the obstacles. Two points are apart
 * just if the line between them crosses some cycle of it an odd number of times. Cycle space sampling tests all cycles
 * at once: each fundamental cycle has a random 64-bit label, an arc has the exclusive or of its cycles' labels, and the
 * labels that a line crosses cancel only if it ends in the region that it starts in.
 */
final class FreeRegions {
    static final int BYTES_PER_ARC = 224;

    /** A point that has been pushed onto a wall without thickness is still on the side that it came from. */
    private static final double ALMOST_ALL = 1 - 1e-9;

    private final List<Wall> walls;
    private final Bvh tree;

    /** An arc that is on some cycle. */
    private record Wall(Edge edge, long label) {}

    private record Crossing(double fraction, Wall wall) {}

    /** An edge of an obstacle's core, and the radius round it. */
    record Piece(Edge edge, double radius) {}

    /** The caller has reserved an arc for each piece. */
    FreeRegions(List<Piece> pieces, Tolerance tolerance, Budget budget) {
        walls = walls(arcs(pieces, tolerance, budget), budget);
        tree = Bvh.of(Boxes.of(walls, wall -> wall.edge.bounds()), budget);
    }

    /** False if the box lies in one region. */
    boolean mayDivide(Bounds box, Budget budget) {
        boolean[] any = {false};
        tree.near(box, 0, budget, k -> {
            any[0] = true;
            return -1;
        });
        return any[0];
    }

    /** The points by region. Each is named by the labels on the way to it from the first. */
    List<List<Vec>> parts(List<Vec> points, Budget budget) {
        var parts = new LinkedHashMap<Long, List<Vec>>();
        for (Vec point : points) {
            long region = crossings(points.get(0), point, budget).stream()
                    .mapToLong(crossing -> crossing.wall.label)
                    .reduce(0, (a, b) -> a ^ b);
            parts.computeIfAbsent(region, unseen -> new ArrayList<>()).add(point);
        }
        return List.copyOf(parts.values());
    }

    /** The wall through which a line leaves the region of its start for good, or null if it ends in that region. */
    @Nullable
    Edge exit(Vec from, Vec to, Budget budget) {
        List<Crossing> crossings = crossings(from, to, budget);
        crossings.sort(Comparator.comparingDouble(Crossing::fraction));
        Edge exit = null;
        long region = 0;
        for (Crossing crossing : crossings) {
            exit = region == 0 ? crossing.wall.edge : exit;
            region ^= crossing.wall.label;
        }
        return region == 0 ? null : exit;
    }

    /** A vertex on the line counts as right of it for all of its arcs, so no crossing is counted twice or missed. */
    private List<Crossing> crossings(Vec from, Vec to, Budget budget) {
        var crossings = new ArrayList<Crossing>();
        Vec way = to.minus(from);
        Bounds start = Bounds.at(from).grown(Tolerance.ROUNDING.between(Bounds.at(from), Bounds.at(to)));
        tree.along(start, way, 1, budget, k -> {
            Edge edge = walls.get(k).edge;
            double first = way.cross(edge.from().minus(from));
            double last = way.cross(edge.to().minus(from));
            if ((first > 0) != (last > 0)) {
                Vec point = edge.from().minus(from).plus(edge.vector(), first / (first - last));
                double fraction = point.dot(way) / way.dot(way);
                if (fraction > 0 && fraction < ALMOST_ALL) {
                    crossings.add(new Crossing(fraction, walls.get(k)));
                }
            }
            return 1;
        });
        return crossings;
    }

    /** The pieces' edges, and a link between any two that touch and do not share an end. */
    private static List<Edge> arcs(List<Piece> pieces, Tolerance tolerance, Budget budget) {
        var arcs = new ArrayList<>(pieces.stream().map(Piece::edge).toList());
        Boxes boxes = Boxes.of(pieces, piece -> piece.edge.bounds().grown(piece.radius));
        try (var held = budget.hold(Bvh.bytes(boxes.size()))) {
            var index = new Bvh(boxes, boxes.size(), i -> i, budget);
            for (int i = 0; i < pieces.size(); i++) {
                int a = i;
                Bounds box = boxes.get(a);
                double gap = tolerance.absolute() + 4 * Tolerance.ROUNDING.at(box.magnitude());
                index.overlapping(box.grown(gap), budget, b -> {
                    if (a < b) {
                        link(pieces.get(a), pieces.get(b), gap, arcs, budget);
                    }
                });
            }
        }
        arcs.removeIf(Edge::isPoint);
        return arcs;
    }

    private static void link(Piece first, Piece second, double gap, List<Edge> arcs, Budget budget) {
        budget.spend(32);
        Edge a = first.edge;
        Edge b = second.edge;
        boolean joined = a.from().equals(b.from())
                || a.from().equals(b.to())
                || a.to().equals(b.from())
                || a.to().equals(b.to());
        if (!joined && a.signedDistanceTo(b) <= first.radius + second.radius + gap) {
            budget.reserve(3L * BYTES_PER_ARC);
            Edge bridge = shortestLine(a, b);
            arcs.addAll(List.of(Edge.between(a.from(), bridge.from()), bridge, Edge.between(bridge.to(), b.from())));
        }
    }

    private static Edge shortestLine(Edge a, Edge b) {
        if (a.signedDistanceTo(b) < 0) {
            double before = b.side(a.x1(), a.y1());
            Vec crossing = a.from().plus(a.vector(), before / (before - b.side(a.x2(), a.y2())));
            return Edge.between(crossing, crossing);
        }
        return Stream.of(
                        Edge.between(a.from(), b.nearestTo(a.from())),
                        Edge.between(a.to(), b.nearestTo(a.to())),
                        Edge.between(a.nearestTo(b.from()), b.from()),
                        Edge.between(a.nearestTo(b.to()), b.to()))
                .min(Comparator.comparingDouble(Edge::length))
                .orElseThrow();
    }

    /**
     * Labels each arc that closes a cycle at random. The others form a spanning forest, and are labelled from its
     * leaves inward so that the labels at each vertex cancel.
     */
    private static List<Wall> walls(List<Edge> arcs, Budget budget) {
        budget.spend(64L * arcs.size());
        Map<Vec, Integer> vertices = new HashMap<>();
        int[] ends = arcs.stream()
                .flatMap(arc -> Stream.of(arc.from(), arc.to()))
                // Adding 0 turns −0 into 0.
                .mapToInt(end -> vertices.computeIfAbsent(end.plus(Vec.ZERO), unseen -> vertices.size()))
                .toArray();
        var forest = new DisjointSets(vertices.size());
        var random = new Random(1);
        var walls = new ArrayList<Wall>();
        var unbalanced = new long[vertices.size()];
        var degree = new int[vertices.size()];
        // The exclusive or of a vertex's arcs in the forest, which at a leaf is its only one.
        var branches = new int[vertices.size()];
        for (int k = 0; k < arcs.size(); k++) {
            boolean branch = forest.union(ends[2 * k], ends[2 * k + 1]);
            long label = branch ? 0 : random.nextLong();
            walls.add(new Wall(arcs.get(k), label));
            for (int end : new int[] {ends[2 * k], ends[2 * k + 1]}) {
                unbalanced[end] ^= label;
                degree[end] += branch ? 1 : 0;
                branches[end] ^= branch ? k : 0;
            }
        }
        for (int vertex = 0; vertex < degree.length; vertex++) {
            int leaf = vertex;
            while (degree[leaf] == 1) {
                int k = branches[leaf];
                int parent = ends[2 * k] ^ ends[2 * k + 1] ^ leaf;
                walls.set(k, new Wall(arcs.get(k), unbalanced[leaf]));
                unbalanced[parent] ^= unbalanced[leaf];
                branches[parent] ^= k;
                degree[parent]--;
                degree[leaf] = 0;
                leaf = parent;
            }
        }
        walls.removeIf(wall -> wall.label == 0);
        return walls;
    }
}
