package dev.hitbox.narrowphase.cast;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.NormalCone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The contacts that a shape cast has found at its earliest time of impact, to within rounding. */
final class EarliestContacts {
    private final List<Candidate> earliest = new ArrayList<>();
    private final Budget budget;
    private double limit;

    /** How well a contact tells the normal, best first. */
    enum Kind {
        SIDE,
        /**
         * A ball just past a seam is within rounding of the last tile's corner too, whose normal is slightly tilted.
         */
        ROUNDED_CORNER,
        /** Two edges that meet only end to end, where the neighbours of one do the blocking. */
        EDGE_ENDS
    }

    /** A piece of an obstacle that stops a piece of the mover, with every normal that it has there. */
    record Candidate(
            int obstacle,
            Convex piece,
            Convex mover,
            double distance,
            Vec offset,
            NormalCone normals,
            Kind kind,
            double slack) {}

    EarliestContacts(double limit, Budget budget) {
        this.limit = limit;
        this.budget = budget;
    }

    double limit() {
        return limit;
    }

    void keep(Candidate candidate) {
        if (candidate.distance + candidate.slack < limit) {
            limit = candidate.distance + candidate.slack;
            budget.spend(earliest.size());
            earliest.removeIf(other -> other.distance > limit);
        }
        earliest.add(candidate);
    }

    @Nullable
    ShapeCastHit hit(Vec direction) {
        if (earliest.isEmpty()) {
            return null;
        }
        earliest.sort(Comparator.comparing(Candidate::kind).thenComparingInt(Candidate::obstacle));
        Candidate candidate = earliest.get(0);
        NormalCone shared = candidate.normals;
        for (Candidate other : earliest) {
            shared = other.kind == Kind.EDGE_ENDS ? shared : shared.narrowedBy(other.normals);
        }
        Vec normal = shared.leastBlocking(direction);
        Vec point = candidate
                .piece
                .closestPoints(candidate.mover, candidate.offset, new SignedDistance(0, normal), candidate.slack)
                .pointA();
        return new ShapeCastHit(candidate.obstacle, candidate.distance, candidate.offset, point, normal);
    }
}
