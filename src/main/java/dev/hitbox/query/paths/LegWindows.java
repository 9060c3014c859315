package dev.hitbox.query.paths;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.scene.GroupIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The broad phase in space and time: a sweep over the legs in order of their start, a batch at a time. Each batch is
 * indexed by swept bounds together with the earlier legs that are still under way, so a pair of legs is found once, in
 * the batch of the later one. A batch is as large as what is carried into it, which keeps the total work linear.
 */
final class LegWindows {
    private static final int MIN_BATCH = 256;

    /** Its part of a tree and of its group's lists. */
    private static final int BYTES_PER_INDEXED_LEG = 256;

    private LegWindows() {}

    /** The legs from {@code carried} on are the batch. */
    record Window(List<Leg> legs, int carried, GroupIndex<Tree> index) {
        static Window of(List<Leg> legs, int carried, Budget budget) {
            var index = new GroupIndex<>(
                    IntStream.range(0, legs.size()).toArray(),
                    k -> legs.get(k).mover().tags().group(),
                    members -> Tree.of(legs, members, budget),
                    budget);
            return new Window(legs, carried, index);
        }

        int batchSize() {
            return legs.size() - carried;
        }

        Leg leg(int inBatch) {
            return legs.get(carried + inBatch);
        }

        /** Visits the legs before one of the batch that its group meets, and that come within {@code reach} of it. */
        void forEachEarlier(int inBatch, double reach, Budget budget, Consumer<Leg> visitor) {
            Leg leg = leg(inBatch);
            for (Tree tree : index.seenBy(leg.mover().tags().group())) {
                tree.bvh.overlapping(leg.sweptBounds().grown(reach), budget, k -> {
                    if (tree.members[k] < carried + inBatch) {
                        visitor.accept(legs.get(tree.members[k]));
                    }
                });
            }
        }
    }

    /** Some of a window's legs, by their swept bounds. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    record Tree(Bvh bvh, int[] members) {
        static Tree of(List<Leg> legs, int[] members, Budget budget) {
            List<Leg> some = IntStream.of(members).mapToObj(legs::get).toList();
            return new Tree(Bvh.of(Boxes.of(some, Leg::sweptBounds), budget), members);
        }
    }

    static void forEach(List<PreparedMover> movers, Budget budget, Consumer<Window> visitor) {
        var upcoming = new PriorityQueue<>(Comparator.comparingDouble(Leg::start)
                .thenComparingInt(leg -> leg.mover().index()));
        movers.stream()
                .filter(mover -> !mover.pieces().all().isEmpty())
                .forEach(mover -> upcoming.add(Leg.of(mover, 0)));
        var legs = new ArrayList<Leg>();
        while (!upcoming.isEmpty()) {
            double now = upcoming.element().start();
            legs.removeIf(leg -> leg.end() < now);
            int carried = legs.size();
            while (!upcoming.isEmpty() && legs.size() - carried < Math.max(MIN_BATCH, carried)) {
                budget.spend(64);
                Leg leg = upcoming.remove();
                legs.add(leg);
                if (!leg.isLast()) {
                    upcoming.add(Leg.of(leg.mover(), leg.number() + 1));
                }
            }
            try (var held = budget.hold((long) BYTES_PER_INDEXED_LEG * legs.size())) {
                visitor.accept(budget.scoped(own -> Window.of(legs, carried, own)));
            }
        }
    }

    /**
     * A mover between two waypoints.
     *
     * @param envelope holds the shape at every angle of the leg, relative to the mover's position
     * @param magnitude the size of the coordinates that the leg's rounding errors go by
     */
    record Leg(PreparedMover mover, int number, Waypoint from, Waypoint to, Bounds envelope, double magnitude) {
        static Leg of(PreparedMover mover, int number) {
            Waypoint from = mover.waypoint(number);
            Waypoint to = mover.waypoint(number + 1);
            Bounds envelope = envelope(mover.pieces().shape().bounds(), from.angleDegrees(), to.angleDegrees());
            double magnitude = Math.max(
                    envelope.magnitude(),
                    ShapeCast.magnitude(
                            envelope.translated(from.position()), to.position().minus(from.position())));
            return new Leg(mover, number, from, to, envelope.grown(4 * Tolerance.ROUNDING.at(magnitude)), magnitude);
        }

        /** A turning corner strays from its chord by at most the sagitta, and never leaves its circle. */
        private static Bounds envelope(Bounds shape, double fromDegrees, double toDegrees) {
            Bounds first = turned(shape, fromDegrees);
            if (fromDegrees == toDegrees) {
                return first;
            }
            double arm = Vec.length(Math.max(-shape.minX(), shape.maxX()), Math.max(-shape.minY(), shape.maxY()));
            double turn = StrictMath.toRadians(toDegrees - fromDegrees);
            Bounds chords = first.union(turned(shape, toDegrees)).grown(arm * turn * turn / 8);
            return new Bounds(
                    Math.max(-arm, chords.minX()),
                    Math.max(-arm, chords.minY()),
                    Math.min(arm, chords.maxX()),
                    Math.min(arm, chords.maxY()));
        }

        private static Bounds turned(Bounds box, double degrees) {
            Transform turn = Transform.of(0, 0, degrees);
            return Bounds.between(
                            turn.apply(new Vec(box.minX(), box.minY())), turn.apply(new Vec(box.maxX(), box.maxY())))
                    .union(Bounds.between(
                            turn.apply(new Vec(box.minX(), box.maxY())), turn.apply(new Vec(box.maxX(), box.minY()))));
        }

        double start() {
            return from.time();
        }

        double end() {
            return to.time();
        }

        boolean isLast() {
            return number == mover.legs() - 1;
        }

        Waypoint at(double time) {
            return from.toward(to, time);
        }

        Vec displacement() {
            return to.position().minus(from.position());
        }

        Bounds sweptBounds() {
            return envelope.translated(from.position()).union(envelope.translated(to.position()));
        }

        /** How far the mover's place is in doubt because times are rounded, which matters for times since an epoch. */
        double timingError() {
            double rounding = Math.ulp(Math.max(Math.abs(start()), Math.abs(end())));
            return end() > start() ? 2 * displacement().length() * (rounding / (end() - start())) : 0;
        }
    }

    /**
     * A mover with what the search needs of its shape.
     *
     * @param arm how far its cores reach from its origin; 0 for a circle about it, which turning does not change
     * @param precision the depth of the deepest intrusion that may be missed while it turns
     */
    record PreparedMover(int index, Tags tags, TimedPath path, ConvexPieces pieces, double arm, double precision) {
        private static final double DEFAULT_PRECISION_PER_SIZE = 1e-4;

        /** It has one leg in the sweep's queue, and on average two in the index. */
        private static final int BYTES_OF_LEGS = 3 * (224 + Boxes.BYTES_EACH);

        static PreparedMover of(int index, Mover mover, OptionalDouble precision, Budget budget) {
            budget.reserve(BYTES_OF_LEGS + PreparedShape.bytes(mover.shape().shape()));
            var pieces = new ConvexPieces(PreparedShape.of(mover.shape().shape()), budget);
            double arm =
                    pieces.all().stream().mapToDouble(RelativeMotion::arm).max().orElse(0);
            return new PreparedMover(
                    index,
                    mover.shape().tags(),
                    mover.path(),
                    pieces,
                    arm,
                    precision.orElseGet(() -> defaultPrecision(pieces.shape().bounds(), arm)));
        }

        /** A point has no size, so it goes by its arm or else leaves the precision to its partner. */
        private static double defaultPrecision(Bounds bounds, double arm) {
            double size = bounds.diagonal() > 0 ? Math.max(bounds.width(), bounds.height()) : arm;
            return size > 0 ? DEFAULT_PRECISION_PER_SIZE * size : Double.POSITIVE_INFINITY;
        }

        PreparedMover on(TimedPath other) {
            return new PreparedMover(index, tags, other, pieces, arm, precision);
        }

        /** A path of one waypoint has one leg, which takes no time. */
        int legs() {
            return Math.max(1, path.size() - 1);
        }

        /** How far it turns on a leg, whichever way. */
        double degrees(int leg) {
            return Math.abs(waypoint(leg + 1).angleDegrees() - waypoint(leg).angleDegrees());
        }

        /** A waypoint, without an angle that makes no difference. */
        Waypoint waypoint(int i) {
            Waypoint waypoint = path.get(Math.min(i, path.size() - 1));
            return arm > 0 ? waypoint : waypoint.withAngle(0);
        }
    }
}
