package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Looks for the shortest push among the moves that leave the shapes in contact, where it must be: on a {@link Slide}
 * or, for round shapes, on the circle of moves that keeps two vertices a radius apart. It takes them nearest first, in
 * widening rings, and stops at the first ring that holds a free move.
 */
final class ContactSearch {
    /** The first ring is the smaller shape's size divided by this, or by its vertices if they are more. */
    private static final int FIRST_RING_PARTS = 64;

    /** Vertices whose depth is measured, to learn where the rings may start. */
    private static final int SOUNDINGS = 8;

    private final Push push;
    private final List<Edge> slides = new ArrayList<>();
    private final List<Pivot> pivots = new ArrayList<>();
    private final List<Pivot> triedPivots = new ArrayList<>();

    ContactSearch(Push push) {
        this.push = push;
    }

    void run() {
        OutlinePair first = push.pairs().get(0);
        double size = Math.min(first.a().diagonal(), first.b().diagonal());
        double everything =
                push.pairs().stream().mapToDouble(ContactSearch::span).max().orElseThrow();
        int parts =
                Math.max(FIRST_RING_PARTS, Math.min(first.a().size(), first.b().size()));
        double width = Math.max((size > 0 ? size : everything) / parts, push.slack());
        double inner = -1;
        double outer = nearestPossible() + width;
        while (inner < Math.min(push.bound(), everything) && !push.isExhausted()) {
            searchRing(inner, Math.min(outer, push.bound()));
            inner = outer;
            width *= 2;
            outer += width;
        }
    }

    /** No longer move leaves the shapes in contact. */
    private static double span(OutlinePair pair) {
        return pair.boundsOfAForB().union(pair.b().tree().bounds()).diagonal() + pair.radius();
    }

    /** A shape deep inside another has no contact near by, and empty rings would each cost a search. */
    private double nearestPossible() {
        if (push.pairs().size() > 1) {
            return 0;
        }
        OutlinePair pair = push.pairs().get(0);
        double deepest = 0;
        for (int j = 0; j < Math.min(pair.b().size(), SOUNDINGS); j++) {
            Vec vertex = pair.vertexOfB(j);
            if (pair.a().encloses(vertex, pair.budget())) {
                double depth = pair.a().distanceTo(vertex, Double.POSITIVE_INFINITY, pair.budget());
                deepest = Math.max(deepest, depth + pair.radius());
            }
        }
        return deepest;
    }

    private void searchRing(double inner, double outer) {
        slides.clear();
        pivots.clear();
        push.pairs().forEach(pair -> gather(pair, inner, outer));
        slides.sort(Comparator.comparingDouble(slide -> slide.distanceTo(Vec.ZERO)));
        pivots.sort(Comparator.comparingDouble(Pivot::distance));
        // The teeth of a comb or a gear rack all give the same slides.
        slides.stream().distinct().forEach(this::trySlide);
        pivots.forEach(this::tryPivot);
    }

    private void gather(OutlinePair pair, double inner, double outer) {
        pair.searchPairs(outer + pair.radius(), (i, j, limit) -> {
            Slides.forEach(pair, i, j, slide -> {
                Edge moves = slide.touching(pair.radius());
                if (isWithin(moves.distanceTo(Vec.ZERO), inner, outer)) {
                    slides.add(moves);
                    pair.budget().spend(64);
                }
            });
            Pivot pivot = Pivot.of(pair, i, j);
            if (pivot != null && isWithin(pivot.distance(), inner, outer)) {
                pivots.add(pivot);
                pair.budget().spend(64);
            }
            return push.isExhausted() ? EdgeTree.STOP : limit;
        });
    }

    private static boolean isWithin(double distance, double inner, double outer) {
        return distance > inner && distance <= outer;
    }

    private void trySlide(Edge slide) {
        Vec foot = slide.nearestTo(Vec.ZERO);
        push.noteContact(foot);
        march(foot, slide.to());
        march(foot, slide.from());
    }

    /** Goes from blocker to blocker until a move is free. Where none says how far, the steps grow from very small. */
    private void march(Vec from, Vec to) {
        Vec direction = to.minus(from).unit();
        double length = to.minus(from).length();
        double nudge = Math.max(1e-6 * length, push.slack());
        for (double gone = 0; gone <= length + push.slack() / 4 && !push.isExhausted(); ) {
            Vec move = from.plus(direction, gone);
            if (move.length() > push.bound()) {
                return;
            }
            Verdict blocker = push.blocker(move);
            if (blocker == null) {
                push.offer(move);
                return;
            }
            double blocked = blocker.blockedFor(direction);
            nudge *= blocked > push.slack() / 4 ? 1 : 4;
            gone += blocked > push.slack() / 4 ? blocked : nudge;
        }
    }

    /** Its nearest point, and where it meets other pivots. Where it meets a slide, the march on that slide stops. */
    private void tryPivot(Pivot pivot) {
        if (pivot.distance() > push.bound() || push.isExhausted()) {
            return;
        }
        tryMove(pivot.nearest());
        triedPivots.forEach(other -> pivot.forEachMeeting(other, this::tryMove));
        pivot.pair().budget().spend(4L * triedPivots.size());
        triedPivots.add(pivot);
    }

    private void tryMove(Vec move) {
        if (move.length() <= push.bound() && !push.isExhausted() && push.blocker(move) == null) {
            push.offer(move);
        }
    }
}
