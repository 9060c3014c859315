package dev.hitbox.query.move;

import dev.hitbox.geometry.Vec;
import dev.hitbox.query.move.MoveQuery.Hit;
import java.util.ArrayList;
import java.util.List;

/** The path that a mover has taken so far, and what it has hit. */
final class MovePath {
    private static final double SAME_NORMAL = 1e-9;

    private final List<Vertex> vertices = new ArrayList<>(List.of(new Vertex(Vec.ZERO, 0)));
    private final List<Hit> hits = new ArrayList<>();
    private boolean truncated;

    /** The mover's displacement once this fraction of the move was used up. */
    record Vertex(Vec offset, double fraction) {}

    static boolean isSameNormal(Vec a, Vec b) {
        return a.minus(b).length() < SAME_NORMAL;
    }

    /** Goes straight on to an offset, which uses up this fraction of what was left of the move. */
    void advance(Vec offset, double fraction) {
        vertices.add(new Vertex(offset, fraction() + (1 - fraction()) * fraction));
    }

    Vec offset() {
        return vertices.get(vertices.size() - 1).offset;
    }

    double fraction() {
        return vertices.get(vertices.size() - 1).fraction;
    }

    List<Vertex> vertices() {
        return vertices;
    }

    void add(Hit hit) {
        hits.add(hit);
    }

    List<Hit> hits() {
        return hits;
    }

    /** Whether the hit that is so many back, 1 being the last, had this normal. */
    boolean hadNormal(int back, Vec normal) {
        return hits.size() >= back
                && isSameNormal(normal, hits.get(hits.size() - back).normal());
    }

    void truncate() {
        truncated = true;
    }

    boolean isTruncated() {
        return truncated;
    }
}
