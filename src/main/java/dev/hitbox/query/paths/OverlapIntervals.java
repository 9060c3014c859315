package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.LineClip;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.query.paths.Encounter.Accuracy;
import dev.hitbox.query.paths.Findings.Span;
import dev.hitbox.query.paths.RotationToi.Interval;
import dev.hitbox.query.paths.ThinCrossing.Touch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The narrow phase in time: when two shapes of any type are nearer than the clearance during one relative motion.
 *
 * <p>They are whenever two of their convex pieces are. That leaves out a shape wholly inside a concave one, and an
 * overlap at which pieces only touch, as when a box slides into a polygon flush with its sides. Neither can begin or
 * end unless two pieces meet or part, so one static test decides each stretch between such events.
 */
final class OverlapIntervals {
    private static final int MANY_PIECES = 4;
    private static final double MIN_SWEEP = 1.0 / 64;
    private static final int BYTES_PER_INTERVAL = 96;

    private final ConvexPieces a;
    private final ConvexPieces b;
    private final RelativeMotion motion;
    private final double clearance;
    private final Accuracy accuracy;
    private final Budget budget;
    private final Reservation memory;
    private final List<Event> events = new ArrayList<>();

    /** Of pieces without area, which may pass through each other with no overlap. */
    private final List<Touch> touches = new ArrayList<>(0);

    /**
     * At {@code s}, the numbers of pairs of pieces in two states change by these amounts.
     *
     * @param overlaps pairs that are nearer than the clearance
     * @param contacts pairs that have neither a radius nor a clearance between them, and may be in contact
     */
    private record Event(double s, int overlaps, int contacts) {}

    /** Works in the frame of the shape that has more pieces. */
    OverlapIntervals(Encounter encounter, RelativeMotion motion, Budget budget) {
        ConvexPieces mover = encounter.a().mover().pieces();
        boolean swap = mover.all().size() > encounter.b().all().size();
        a = swap ? encounter.b() : mover;
        b = swap ? mover : encounter.b();
        this.motion = swap ? motion.inverse() : motion;
        clearance = encounter.clearance();
        accuracy = motion.isTranslation() ? encounter.accuracy().exact() : encounter.accuracy();
        this.budget = budget;
        memory = budget.hold(0);
    }

    /** Adds the conflicts, given the slice of time that the motion takes. */
    void addTo(Findings findings, Span slice) {
        try (memory) {
            if (b.isSingle()) {
                compare(a.all().get(0), b.all().get(0));
            } else {
                a.all().forEach(this::compareWithNearbyPieces);
            }
            touches.forEach(touch -> findings.add(slice, touch, budget));
            sweep().forEach(overlap -> findings.add(slice.part(overlap.start(), overlap.end()), budget));
        }
    }

    /** The stretches in which the shapes overlap, in rising order. */
    private List<Interval> sweep() {
        events.add(new Event(1, 0, 0));
        events.sort(Comparator.comparingDouble(Event::s));
        var overlaps = new ArrayList<Interval>();
        var state = new Event(0, 0, 0);
        for (Event event : events) {
            if (state.s < event.s && overlapAt((state.s + event.s) / 2, state)) {
                new Interval(state.s, event.s).appendTo(overlaps);
            }
            state = new Event(event.s, state.overlaps + event.overlaps, state.contacts + event.contacts);
        }
        return overlaps;
    }

    private void compareWithNearbyPieces(Convex piece) {
        var nearby = new LinkedHashSet<Convex>();
        addNearby(piece, motion.maxAcceleration(piece) / 8, 0, 1, nearby);
        for (Convex other : nearby) {
            if (piece.radius() + other.radius() + clearance >= accuracy.contactBand()
                    || addEvents(intervals(piece, other, accuracy.contactBand()), 0, 1)) {
                compare(piece, other);
            }
        }
    }

    /** Sweeps a piece's box along the chord of its arc, or along those of the halves if that catches many of b's. */
    private void addNearby(Convex piece, double sagitta, double from, double to, Set<Convex> nearby) {
        budget.spend(64L + 8L * piece.size());
        Bounds first = motion.at(from).apply(piece.vertices()).bounds();
        Bounds last = motion.at(to).apply(piece.vertices()).bounds();
        Vec delta = last.center().minus(first.center());
        double reach = piece.radius() + clearance + accuracy.contactBand();
        Bounds box = first.union(last.translated(delta.negated())).grown(reach + sagitta);
        boolean tight = sagitta <= first.diagonal() / 2 + reach || to - from <= MIN_SWEEP;
        List<Convex> found = b.along(box, delta, tight ? Integer.MAX_VALUE : MANY_PIECES, budget);
        if (tight || found.size() < MANY_PIECES) {
            nearby.addAll(found);
        } else {
            addNearby(piece, sagitta / 4, from, (from + to) / 2, nearby);
            addNearby(piece, sagitta / 4, (from + to) / 2, to, nearby);
        }
    }

    private void compare(Convex ofA, Convex ofB) {
        boolean overlap = addEvents(intervals(ofA, ofB, clearance), 1, 0);
        if (!overlap && clearance <= accuracy.precision() && a.isThin(ofA) && b.isThin(ofB)) {
            touches.addAll(ThinCrossing.touches(ofA, ofB, motion, accuracy, budget));
        }
    }

    /** Returns whether there are any. */
    private boolean addEvents(List<Interval> intervals, int overlaps, int contacts) {
        for (Interval interval : intervals) {
            memory.add(BYTES_PER_INTERVAL);
            events.add(new Event(interval.start(), overlaps, contacts));
            events.add(new Event(interval.end(), -overlaps, -contacts));
        }
        return !intervals.isEmpty();
    }

    /** When two pieces are nearer than a margin. */
    private List<Interval> intervals(Convex ofA, Convex ofB, double margin) {
        if (motion.isTranslation()) {
            return overlapOfTranslation(motion.place(ofA, 0, margin), ofB);
        }
        return ofA.vertices().bounds().diagonal() <= ofB.vertices().bounds().diagonal()
                ? new RotationToi(ofA, ofB, motion, margin, accuracy, budget).overlaps()
                : new RotationToi(ofB, ofA, motion.inverse(), margin, accuracy, budget).overlaps();
    }

    /** Exact times of impact and parting without rotation: a line clipped by the Minkowski difference. */
    private List<Interval> overlapOfTranslation(Convex moving, Convex fixed) {
        MinkowskiDifference difference = MinkowskiDifference.of(fixed, moving, budget);
        Vec delta = motion.chord();
        double start = 0;
        double end = 1;
        if (!delta.isZero()) {
            LineClip clip = difference.clip(Vec.ZERO, delta.unit());
            start = Math.max(0, clip.enter() / delta.length());
            end = Math.min(1, clip.exit() / delta.length());
        }
        // The distance is convex along the line, so the middle is at least half as deep as the deepest point.
        return start < end && difference.distance(delta.times((start + end) / 2)) < -accuracy.tolerance()
                ? List.of(new Interval(start, end))
                : List.of();
    }

    /** Whether the shapes overlap between two events, where so many pairs of pieces are in each state. */
    private boolean overlapAt(double s, Event state) {
        if (state.overlaps > 0 || b.isSingle()) {
            return state.overlaps > 0;
        }
        if (state.contacts == 0) {
            return b.encloses(a, motion.at(s), budget)
                    || a.encloses(b, motion.inverse().at(s), budget);
        }
        budget.spend(32L * a.all().size());
        PreparedShape placed = a.shape().transformed(motion.at(s));
        return new NarrowPhase(Tolerance.of(accuracy.tolerance()), budget).relation(placed, b.shape())
                == Relation.OVERLAPPING;
    }
}
