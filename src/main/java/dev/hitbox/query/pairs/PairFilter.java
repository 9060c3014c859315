package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.scene.Scene;

/** The narrow phase of a pairs query: decides whether a candidate pair belongs in the answer. One for each thread. */
final class PairFilter {
    /** So that an IoU of exactly the threshold is kept, however it rounds. */
    private static final double IOU_ROUNDING = 1e-12;

    private final PairsQuery query;
    private final Scene first;
    private final Scene second;
    private final NarrowPhase narrowPhase;

    PairFilter(PairsQuery query, Budget budget) {
        this.query = query;
        this.first = query.shapes();
        this.second = query.second();
        this.narrowPhase = new NarrowPhase(query.tolerance(), budget);
    }

    boolean keeps(int a, int b) {
        boolean near = query.clearance() > 0 ? lacksClearance(a, b) : collides(a, b);
        return near && (query.minIou() == 0 || iou(a, b) >= query.minIou() - IOU_ROUNDING);
    }

    private boolean collides(int a, int b) {
        double quick = first.analyticDistance(a, second, b);
        Relation relation = Double.isNaN(quick)
                ? narrowPhase.relation(first.prepared(a), second.prepared(b))
                : Relation.of(quick, tolerance(a, b));
        return query.touching().collides(relation, first.shape(a), second.shape(b));
    }

    private boolean lacksClearance(int a, int b) {
        double quick = first.analyticDistance(a, second, b);
        double gap = Double.isNaN(quick)
                ? narrowPhase.distance(first.prepared(a), second.prepared(b), query.clearance())
                : quick;
        return gap <= tolerance(a, b) || gap < query.clearance() - tolerance(a, b);
    }

    private double iou(int a, int b) {
        return narrowPhase.iou(first.prepared(a), second.prepared(b));
    }

    private double tolerance(int a, int b) {
        return query.tolerance().between(first.bounds(a), second.bounds(b));
    }
}
