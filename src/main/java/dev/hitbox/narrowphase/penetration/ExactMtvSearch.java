package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.Effort;
import dev.hitbox.narrowphase.outline.EdgeBvh;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.outline.OutlineRelate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the shortest push among the moves that leave the shapes in contact, where it must be: on a {@link ConvolutionSegment}
 * or, for round shapes, on the circle of moves that keeps two vertices a radius apart. It takes them nearest first, in
 * widening rings, and stops at the first ring that holds a free move.
 */
final class ExactMtvSearch {
    /** The first ring is the smaller shape's size divided by this, or by its vertices if they are more. */
    private static final int FIRST_RING_PARTS = 64;

    private final PenetrationSolver push;

    /** A shape deep inside another has no contact near by, and empty rings would each cost a search. */
    private final @Nullable PenetrationLowerBound sounding;

    /** Each ring meets those of the last again, and the teeth of a comb or a gear rack all give the same slides. */
    private final Set<Record> gathered = new HashSet<>();

    private final List<Edge> slides = new ArrayList<>();
    private final List<ConvolutionArc> pivots = new ArrayList<>();
    private final List<ConvolutionArc> triedPivots = new ArrayList<>();

    ExactMtvSearch(PenetrationSolver push) {
        this.push = push;
        this.sounding = push.sound();
    }

    void run() {
        OutlinePair first = push.pairs().get(0);
        double size = Math.min(first.a().diagonal(), first.b().diagonal());
        double everything =
                push.pairs().stream().mapToDouble(ExactMtvSearch::span).max().orElseThrow();
        int parts =
                Math.max(FIRST_RING_PARTS, Math.min(first.a().size(), first.b().size()));
        double width = Math.max((size > 0 ? size : everything) / parts, push.slack());
        double inner = -1;
        double outer = (sounding == null ? 0 : sounding.shortestPush()) + width;
        while (inner < Math.min(push.bound(), everything) && !push.isExhausted()) {
            searchRing(Math.min(outer, push.bound()));
            inner = outer;
            width *= 2;
            outer += width;
        }
    }

    /** No longer move leaves the shapes in contact. */
    private static double span(OutlinePair pair) {
        return pair.boundsOfAForB().union(pair.b().tree().bounds()).diagonal() + pair.radius();
    }

    private void searchRing(double outer) {
        slides.clear();
        pivots.clear();
        push.pairs().forEach(pair -> gather(pair, outer));
        slides.sort(Comparator.comparingDouble(slide -> slide.distanceTo(Vec.ZERO)));
        pivots.sort(Comparator.comparingDouble(ConvolutionArc::distance));
        slides.forEach(this::trySlide);
        pivots.forEach(this::tryPivot);
    }

    private void gather(OutlinePair pair, double outer) {
        forEachThatCanMeet(pair, outer, (i, j, limit) -> {
            Convolution.forEach(pair, i, j, slide -> {
                Edge moves = slide.touching(pair.radius());
                if (moves.distanceTo(Vec.ZERO) <= outer && isNew(moves, pair)) {
                    slides.add(moves);
                }
            });
            ConvolutionArc pivot = ConvolutionArc.of(pair, i, j);
            if (pivot != null && pivot.distance() <= outer && isNew(pivot, pair)) {
                pivots.add(pivot);
            }
            return push.isExhausted() ? EdgeBvh.STOP : limit;
        });
    }

    /** Visits at least the pairs of edges that a free move of up to this length can bring into contact. */
    private void forEachThatCanMeet(OutlinePair pair, double length, EdgeBvh.PairVisitor visitor) {
        Bounds moves = sounding == null ? null : sounding.pushesUpTo(length);
        if (moves != null && moves.diagonal() / 2 < length) {
            pair.moved(moves.center()).searchPairs(moves.diagonal() / 2 + pair.radius(), visitor);
        } else {
            pair.searchPairs(length + pair.radius(), visitor);
        }
    }

    private boolean isNew(Record contact, OutlinePair pair) {
        boolean isNew = gathered.add(contact);
        pair.effort().add(isNew ? Effort.INSERT : Effort.VISIT);
        return isNew;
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
            OutlineRelate blocker = push.blocker(move);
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
    private void tryPivot(ConvolutionArc pivot) {
        if (pivot.distance() > push.bound() || push.isExhausted()) {
            return;
        }
        tryMove(pivot.nearest());
        triedPivots.forEach(other -> pivot.forEachMeeting(other, this::tryMove));
        pivot.pair().effort().add((long) Effort.VISIT * triedPivots.size());
        triedPivots.add(pivot);
    }

    private void tryMove(Vec move) {
        if (move.length() <= push.bound() && !push.isExhausted() && push.blocker(move) == null) {
            push.offer(move);
        }
    }
}
