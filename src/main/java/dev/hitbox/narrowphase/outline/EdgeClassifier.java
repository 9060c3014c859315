package dev.hitbox.narrowphase.outline;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.convex.LineClip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Classifies b's edges as inside or outside a. Each is clipped against a's edges, thickened by {@code band}. What
 * remains cannot cross a's outline, so a point-in-polygon test at the middle of each remainder decides for all of it.
 */
public record EdgeClassifier(OutlinePair pair, double band) {
    /** The half-width of the band for a tolerance: never so thin that rounding could leave it. */
    public static double band(double tolerance, double slack) {
        return Math.max(tolerance, slack / 4);
    }

    /** Whether some point of b lies in a beyond the band. */
    boolean enters() {
        return pair.a().isFilled() && (edgesEnter() || fillsTheSameRegion());
    }

    public boolean edgesEnter() {
        return anyRemainder(true);
    }

    /** Whether some point of b's edges lies outside a beyond the band, given that b's bounds are within a's. */
    public boolean edgesLeave() {
        return anyRemainder(false);
    }

    /** For outlines that run together all the way round: whether they enclose one region, rather than one filling the other's hole. */
    private boolean fillsTheSameRegion() {
        if (!pair.b().isFilled()) {
            return false;
        }
        Vec point = pair.b().interiorPoint(pair.effort()).plus(pair.offset());
        return pair.a().encloses(point, pair.effort()) && pair.a().distanceTo(point, band, pair.effort()) > band;
    }

    /** Whether some remainder is inside a, or outside it. */
    private boolean anyRemainder(boolean inside) {
        int[] lastClear = {-1};
        return pair.b().tree().anyNear(pair.boundsOfAForB().grown(band), pair.effort(), j -> {
            List<LineClip> banded = clipToBand(pair.edgeOfB(j));
            // A run of edges that all keep clear of a's outline lies on one side of it.
            boolean known = banded.isEmpty() && pair.b().previous(j) == lastClear[0];
            lastClear[0] = banded.isEmpty() ? j : -1;
            return !known && anyRemainder(inside, pair.edgeOfB(j), banded);
        });
    }

    private boolean anyRemainder(boolean inside, Edge edge, List<LineClip> banded) {
        double from = 0;
        for (LineClip part : banded) {
            if (part.enter() > from && isInside(edge, from, part.enter()) == inside) {
                return true;
            }
            from = Math.max(from, part.exit());
        }
        return (banded.isEmpty() || from < edge.length()) && isInside(edge, from, edge.length()) == inside;
    }

    private List<LineClip> clipToBand(Edge edge) {
        var parts = new ArrayList<LineClip>();
        Vec direction = edge.vector().unit();
        pair.a().forEachNear(edge.bounds().grown(band), pair.effort(), near -> {
            if (edge.clears(near, 2 * band)) {
                return;
            }
            LineClip part = LineClip.through(near, band, 0, edge.from(), direction);
            if (part.exit() >= 0 && part.enter() <= edge.length()) {
                parts.add(part);
            }
        });
        parts.sort(Comparator.comparingDouble(LineClip::enter));
        return parts;
    }

    private boolean isInside(Edge edge, double from, double to) {
        return pair.a().enclosesNearby(edge.from().plus(edge.vector().unit(), (from + to) / 2), pair.effort());
    }
}
