package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Reach;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Follows b's edges past a. A band round a's edges cuts them into stretches, each wholly inside a or wholly outside,
 * so one point tells for each, and that point is never near enough to an edge for rounding to matter.
 */
record Trace(OutlinePair pair, double band) {
    /** The half-width of the band for a tolerance: never so thin that rounding could leave it. */
    static double band(double tolerance, double slack) {
        return Math.max(tolerance, slack / 4);
    }

    /** Whether some point of b lies in a beyond the band. */
    boolean enters() {
        return pair.a().isFilled() && (edgesEnter() || fillsTheSameRegion());
    }

    boolean edgesEnter() {
        return anyStretch(true);
    }

    /** Whether some point of b's edges lies outside a beyond the band, given that b's bounds are within a's. */
    boolean edgesLeave() {
        return anyStretch(false);
    }

    /** Outlines that run together all the way round enclose the same region, or one fills the other's hole. */
    private boolean fillsTheSameRegion() {
        if (!pair.b().isFilled()) {
            return false;
        }
        Vec point = pair.b().interiorPoint().plus(pair.offset());
        return pair.a().encloses(point, pair.budget()) && pair.a().distanceTo(point, band, pair.budget()) > band;
    }

    private boolean anyStretch(boolean inside) {
        Reach nearA = Reach.from(pair.boundsOfAForB().grown(band));
        EdgeTree.Visitor find = (j, limit) -> hasStretch(pair.edgeOfB(j), inside) ? EdgeTree.STOP : limit;
        return pair.b().tree().search(nearA, 0, pair.budget(), find) == EdgeTree.STOP;
    }

    private boolean hasStretch(Edge edge, boolean inside) {
        List<Chord> banded = bandedParts(edge);
        double from = 0;
        for (Chord part : banded) {
            if (part.enter() > from && isInside(edge, from, part.enter()) == inside) {
                return true;
            }
            from = Math.max(from, part.exit());
        }
        return (banded.isEmpty() || from < edge.length()) && isInside(edge, from, edge.length()) == inside;
    }

    private List<Chord> bandedParts(Edge edge) {
        var parts = new ArrayList<Chord>();
        Vec direction = edge.vector().unit();
        pair.a().forEachNear(edge.bounds().grown(band), pair.budget(), near -> {
            if (edge.clears(near, 2 * band)) {
                return;
            }
            Chord part = Chord.through(near, band, 0, edge.from(), direction);
            if (part.exit() >= 0 && part.enter() <= edge.length()) {
                parts.add(part);
            }
        });
        parts.sort(Comparator.comparingDouble(Chord::enter));
        return parts;
    }

    private boolean isInside(Edge edge, double from, double to) {
        return pair.a().encloses(edge.from().plus(edge.vector().unit(), (from + to) / 2), pair.budget());
    }
}
