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

    private final ConvexPieces a;
    private final ConvexPieces b;
    private final RelativeMotion motion;
    private final double clearance;
    private final Accuracy accuracy;
    private final Budget budget;

    /** When two pieces are nearer than the clearance. */
    private final Intervals overlaps;

    /** When two pieces that have neither a radius nor a clearance between them may be in contact. */
    private final Intervals contacts;

    private final List<Touch> touches = new ArrayList<>(0);

    record Interval(double start, double end) {}

    /**
     * What a motion brings.
     *
     * @param overlaps disjoint stretches of its parameter, in rising order
     * @param touches of pieces without area, which may pass through each other with no overlap
     */
    record Result(List<Interval> overlaps, List<Touch> touches) {}

    /** At {@code s}, the numbers of overlaps and of contacts under way change by these amounts. */
    private record Event(double s, int overlaps, int contacts) {}

    private OverlapIntervals(
            ConvexPieces a,
            ConvexPieces b,
            RelativeMotion motion,
            double clearance,
            Accuracy accuracy,
            Budget budget,
            Reservation memory) {
        this.a = a;
        this.b = b;
        this.motion = motion;
        this.clearance = clearance;
        this.accuracy = motion.isTranslation() ? accuracy.exact() : accuracy;
        this.budget = budget;
        overlaps = new Intervals(memory);
        contacts = new Intervals(memory);
    }

    static Result of(
            ConvexPieces a, ConvexPieces b, RelativeMotion motion, double clearance, Accuracy accuracy, Budget budget) {
        try (var memory = budget.hold(0)) {
            var search = a.all().size() <= b.all().size()
                    ? new OverlapIntervals(a, b, motion, clearance, accuracy, budget, memory)
                    : new OverlapIntervals(b, a, motion.inverse(), clearance, accuracy, budget, memory);
            return new Result(search.run(), search.touches);
        }
    }

    private List<Interval> run() {
        if (b.isSingle()) {
            compare(a.all().get(0), b.all().get(0));
        } else {
            a.all().forEach(this::compareWithNearbyPieces);
            testBetweenEvents();
        }
        return overlaps.union();
    }

    private void compareWithNearbyPieces(Convex piece) {
        var nearby = new LinkedHashSet<Convex>();
        addNearby(piece, motion.maxAcceleration(piece) / 8, 0, 1, nearby);
        for (Convex other : nearby) {
            if (piece.radius() + other.radius() + clearance >= accuracy.contactBand()) {
                compare(piece, other);
                continue;
            }
            try (var memory = budget.hold(0)) {
                var inContact = new Intervals(memory);
                addOverlaps(piece, other, accuracy.contactBand(), inContact);
                if (!inContact.all().isEmpty()) {
                    inContact.all().forEach(contact -> contacts.add(contact.start(), contact.end()));
                    compare(piece, other);
                }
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
        int before = overlaps.all().size();
        addOverlaps(ofA, ofB, clearance, overlaps);
        if (overlaps.all().size() == before && clearance <= accuracy.precision() && a.isThin(ofA) && b.isThin(ofB)) {
            touches.addAll(ThinCrossing.touches(ofA, ofB, motion, accuracy, budget));
        }
    }

    private void addOverlaps(Convex ofA, Convex ofB, double margin, Intervals into) {
        if (motion.isTranslation()) {
            addOverlapOfTranslation(motion.place(ofA, 0, margin), ofB, into);
        } else if (ofA.vertices().bounds().diagonal() <= ofB.vertices().bounds().diagonal()) {
            new RotationToi(ofA, ofB, motion, margin, accuracy, budget).addOverlaps(into);
        } else {
            new RotationToi(ofB, ofA, motion.inverse(), margin, accuracy, budget).addOverlaps(into);
        }
    }

    /** Exact times of impact and parting without rotation: a line clipped by the Minkowski difference. */
    private void addOverlapOfTranslation(Convex moving, Convex fixed, Intervals into) {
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
        if (start < end && difference.distance(delta.times((start + end) / 2)) < -accuracy.tolerance()) {
            into.add(start, end);
        }
    }

    private void testBetweenEvents() {
        var events = new ArrayList<>(List.of(new Event(1, 0, 0)));
        for (Interval overlap : overlaps.union()) {
            events.addAll(List.of(new Event(overlap.start(), 1, 0), new Event(overlap.end(), -1, 0)));
        }
        for (Interval contact : contacts.all()) {
            events.addAll(List.of(new Event(contact.start(), 0, 1), new Event(contact.end(), 0, -1)));
        }
        events.sort(Comparator.comparingDouble(Event::s));
        var state = new Event(0, 0, 0);
        for (Event event : events) {
            double middle = (state.s + event.s) / 2;
            if (state.s < event.s && state.overlaps == 0 && (state.contacts > 0 ? overlapAt(middle) : nestAt(middle))) {
                overlaps.add(state.s, event.s);
            }
            state = new Event(event.s, state.overlaps + event.overlaps, state.contacts + event.contacts);
        }
    }

    private boolean overlapAt(double s) {
        budget.spend(32L * a.all().size());
        PreparedShape placed = a.shape().transformed(motion.at(s));
        return new NarrowPhase(Tolerance.of(accuracy.tolerance()), budget).relation(placed, b.shape())
                == Relation.OVERLAPPING;
    }

    private boolean nestAt(double s) {
        return b.encloses(a, motion.at(s)::apply, budget)
                || a.encloses(b, motion.inverse().at(s)::apply, budget);
    }

    /** A set of closed intervals, which may overlap and come in any order. */
    static final class Intervals {
        /** Each interval, and the two events that a sweep over them makes of it. */
        private static final int BYTES_EACH = 128;

        private final List<Interval> list = new ArrayList<>(0);
        private final Reservation memory;

        private Intervals(Reservation memory) {
            this.memory = memory;
        }

        void add(double start, double end) {
            memory.add(BYTES_EACH);
            list.add(new Interval(start, end));
        }

        /** Like {@link #add}, but lengthens the last interval if this one continues it. */
        void extend(double start, double end) {
            int last = list.size() - 1;
            if (last >= 0 && list.get(last).end == start) {
                list.set(last, new Interval(list.get(last).start, end));
            } else {
                add(start, end);
            }
        }

        /** The intervals, not united. */
        List<Interval> all() {
            return list;
        }

        /** The same set as disjoint intervals in rising order. */
        List<Interval> union() {
            list.sort(Comparator.comparingDouble(Interval::start));
            var union = new ArrayList<Interval>();
            for (Interval next : list) {
                int last = union.size() - 1;
                if (last >= 0 && next.start <= union.get(last).end) {
                    union.set(last, new Interval(union.get(last).start, Math.max(union.get(last).end, next.end)));
                } else {
                    union.add(next);
                }
            }
            return union;
        }
    }
}
