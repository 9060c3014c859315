package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.CGAlgorithmsDD;

/** Whether a polygon's rings meet themselves or each other, decided by exact orientation tests. */
final class SelfIntersection {
    private final Polygon polygon;
    private final RingEdges edges;
    private boolean touches;
    private boolean simple;
    private @Nullable Vec crossing;

    private SelfIntersection(Polygon polygon, Budget budget) {
        this.polygon = polygon;
        this.edges = new RingEdges(polygon, budget);
    }

    /** Every ring must have area. */
    static SelfIntersection of(Polygon polygon, Budget budget) {
        long bytes = (long) RingEdges.BYTES_PER_VERTEX * polygon.vertexCount();
        budget.reserve(bytes);
        var search = new SelfIntersection(polygon, budget);
        search.edges.forEachClosePair(search::crosses);
        search.simple = !search.touches && search.holesAreInside();
        budget.release(bytes);
        return search;
    }

    /** Whether no two edges meet but neighbours at their vertex, and each hole lies in the filled area. */
    boolean isSimple() {
        return simple;
    }

    /** A point where two edges cross by more than rounding, if there is one. */
    @Nullable
    Vec crossing() {
        return crossing;
    }

    private boolean crosses(int a, int b) {
        if (edges.next(a) == b || edges.next(b) == a) {
            touches |= doublesBack(edges.next(a) == b ? a : b);
            return false;
        }
        if (side(a, b) * side(a, edges.next(b)) > 0 || side(b, a) * side(b, edges.next(a)) > 0) {
            return false;
        }
        touches = true;
        double startOfA = offset(b, a);
        double endOfA = offset(b, edges.next(a));
        double nearest = Math.min(
                Math.min(Math.abs(startOfA), Math.abs(endOfA)),
                Math.min(Math.abs(offset(a, b)), Math.abs(offset(a, edges.next(b)))));
        if (nearest > Arrangement.SNAP.at(Math.max(magnitude(a), magnitude(b)))) {
            crossing = vertex(a).plus(direction(a), startOfA / (startOfA - endOfA));
        }
        return crossing != null;
    }

    private boolean doublesBack(int edge) {
        int after = edges.next(edge);
        return direction(edge).dot(direction(after)) < 0 && side(edge, edges.next(after)) == 0;
    }

    /** Rings that meet nowhere are each wholly in or out of another, so the winding number of one vertex tells. */
    private boolean holesAreInside() {
        int holes = polygon.holes().size();
        if (holes == 0) {
            return true;
        }
        var signs = new int[holes + 1];
        Arrays.setAll(
                signs,
                ring -> (ring == 0
                                ? polygon.vertices().signedArea() > 0
                                : polygon.holes().get(ring - 1).signedArea() < 0)
                        ? 1
                        : -1);
        return IntStream.rangeClosed(1, holes).allMatch(hole -> windingNumber(hole, signs) == 1);
    }

    /** Of a ring's first vertex in all the other rings, where the outer one counts 1 and each hole −1. */
    private int windingNumber(int ring, int[] signs) {
        int vertex = edges.firstEdge(ring);
        double y = edges.y(vertex);
        var winding = new int[1];
        edges.forEachOnRay(edges.x(vertex), y, edge -> {
            int rise = (edges.y(edges.next(edge)) > y ? 1 : 0) - (edges.y(edge) > y ? 1 : 0);
            if (rise != 0 && side(edge, vertex) == rise && edges.ringOf(edge) != ring) {
                winding[0] += rise * signs[edges.ringOf(edge)];
            }
        });
        return winding[0];
    }

    /** 1 if the vertex is left of the edge's line, −1 if right, 0 if on it. */
    private int side(int edge, int vertex) {
        int end = edges.next(edge);
        return CGAlgorithmsDD.orientationIndex(
                edges.x(edge), edges.y(edge), edges.x(end), edges.y(end), edges.x(vertex), edges.y(vertex));
    }

    /** The signed distance of a vertex from an edge's line. */
    private double offset(int edge, int vertex) {
        return direction(edge).unit().cross(vertex(vertex).minus(vertex(edge)));
    }

    private double magnitude(int edge) {
        return Bounds.between(vertex(edge), vertex(edges.next(edge))).magnitude();
    }

    private Vec direction(int edge) {
        return vertex(edges.next(edge)).minus(vertex(edge));
    }

    private Vec vertex(int edge) {
        return new Vec(edges.x(edge), edges.y(edge));
    }
}
