package dev.hitbox.simulation.rigid.collision;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.body.Fixture;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import java.util.List;

/**
 * The broad phase: the pairs of fixtures whose fat boxes overlap, searched again once a fixture leaves its box. When
 * that was depends on the run's history, so a user must also test {@link Fixture#sweepMeets}, which does not.
 */
public final class CandidatePairs {
    /** A fat box has room for this share of the body's size, and for this many more ticks at its velocity. */
    private static final double SLACK = 0.5;

    private static final double TICKS_AHEAD = 2;

    private final RigidWorld world;
    private final Bounds[] fat;
    private final PairList pairs;
    private final PairList ofBodies;

    public CandidatePairs(RigidWorld world) {
        this.world = world;
        fat = new Bounds[world.fixtures.size()];
        pairs = new PairList(world.budget);
        ofBodies = new PairList(world.budget.forAnotherThread());
    }

    /** Places the fixtures, sweeps them over the time to come, and returns the pairs of ids: sorted, the higher first. */
    public PairList update(double duration) {
        boolean stale = false;
        for (int i = 0; i < fat.length; i++) {
            Fixture fixture = world.fixtures.get(i);
            RigidBody body = fixture.body;
            if (!body.removed) {
                world.budget.spend(4L * fixture.piece.hull().size());
                fixture.place();
                fixture.sweep(
                        body.vx * duration, body.vy * duration, body.spin * duration, ContactFinder.MARGIN * body.size);
                stale |= fat[i] == null || !fixture.sweepsWithin(fat[i]);
            }
        }
        if (stale) {
            search(duration);
        }
        return pairs;
    }

    private void search(double duration) {
        List<Fixture> live =
                world.fixtures.stream().filter(fixture -> !fixture.body.removed).toList();
        int firstId = world.fixtures.get(0).piece.id();
        var boxes = new Boxes(live.size());
        pairs.clear();
        for (int i = 0; i < live.size(); i++) {
            Fixture fixture = live.get(i);
            Bounds box = fatBox(fixture, duration);
            fat[fixture.piece.id() - firstId] = box;
            boxes.set(i, box);
            if (fixture.body.isDynamic()) {
                world.forEachStatic(fixture, box, other -> add(fixture, other));
            }
        }
        ofBodies.clear();
        world.request.broadPhase().within(boxes, world.budget, unused -> (found, count) -> collect(live, found, count));
        pairs.addAll(ofBodies);
        pairs.sort();
    }

    private static Bounds fatBox(Fixture fixture, double duration) {
        Bounds box = fixture.sweptBounds().grown(SLACK * fixture.body.size);
        return box.union(box.translated(new Vec(fixture.body.vx, fixture.body.vy).times(TICKS_AHEAD * duration)));
    }

    private void add(Fixture higher, Fixture lower) {
        pairs.add(Pair.of(higher.piece.id(), lower.piece.id()));
    }

    /** Called from any thread of the search. */
    private synchronized void collect(List<Fixture> live, long[] found, int count) {
        for (int k = 0; k < count; k++) {
            Fixture lower = live.get(Pair.first(found[k]));
            Fixture higher = live.get(Pair.second(found[k]));
            if (world.meet(lower, higher)) {
                ofBodies.add(Pair.of(higher.piece.id(), lower.piece.id()));
            }
        }
    }
}
