package dev.hitbox.narrowphase.outline;

import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.convex.LineClip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        return find(true) != null;
    }

    /** The shortest move of b that takes one point of its edges out of a; zero if none is in it. */
    Vec exitVector() {
        Vec point = pair.a().isFilled() ? find(true) : null;
        return point == null
                ? Vec.ZERO
                : pair.a().nearestEdge(point, pair.effort()).nearestTo(point).minus(point);
    }

    /** Whether some point of b's edges lies outside a beyond the band, given that b's bounds are within a's. */
    public boolean edgesLeave() {
        return find(false) != null;
    }

    /** For outlines that run together all the way round: whether they enclose one region, rather than one filling the other's hole. */
    private boolean fillsTheSameRegion() {
        if (!pair.b().isFilled()) {
            return false;
        }
        Vec point = pair.b().interiorPoint(pair.effort()).plus(pair.offset());
        return pair.a().encloses(point, pair.effort()) && pair.a().distanceTo(point, band, pair.effort()) > band;
    }

    /** The middle of a remainder that is inside a, or outside it. */
    private @Nullable Vec find(boolean inside) {
        var found = new @Nullable Vec[1];
        int[] lastClear = {-1};
        pair.b().tree().search(TraversalMetric.from(pair.boundsOfAForB().grown(band)), 0, pair.effort(), (j, limit) -> {
            List<LineClip> banded = clipToBand(pair.edgeOfB(j));
            // A run of edges that all keep clear of a's outline lies on one side of it.
            if (!banded.isEmpty() || pair.b().previous(j) != lastClear[0]) {
                found[0] = findOn(pair.edgeOfB(j), banded, inside);
            }
            lastClear[0] = banded.isEmpty() ? j : -1;
            return found[0] == null ? limit : EdgeBvh.STOP;
        });
        return found[0];
    }

    private @Nullable Vec findOn(Edge edge, List<LineClip> banded, boolean inside) {
        double from = 0;
        for (LineClip part : banded) {
            Vec middle = part.enter() > from ? middleIf(inside, edge, from, part.enter()) : null;
            if (middle != null) {
                return middle;
            }
            from = Math.max(from, part.exit());
        }
        return banded.isEmpty() || from < edge.length() ? middleIf(inside, edge, from, edge.length()) : null;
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

    private @Nullable Vec middleIf(boolean inside, Edge edge, double from, double to) {
        Vec middle = edge.from().plus(edge.vector().unit(), (from + to) / 2);
        return pair.a().enclosesNearby(middle, pair.effort()) == inside ? middle : null;
    }
}
