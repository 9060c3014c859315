package dev.hitbox.simulation;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Convex;
import dev.hitbox.simulation.Obstacles.Nearby;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the resting contacts and takes from the velocities whatever would press into them. This only spares {@link
 * Flight} an endless run of tiny impacts: a contact that is left out is still kept there.
 */
final class Settling {
    /** Of the obstacle parts near one body, the nearest so many are considered. */
    private static final int MOST_PARTS = 16;

    private final World world;
    private final Bodies bodies;
    private final Rest rest;
    private final PairGap gap;
    private final Contacts contacts;
    private final ContactSolver solver;
    private final GroundUp groundUp;

    Settling(World world, Rest rest) {
        this.world = world;
        this.rest = rest;
        bodies = world.bodies();
        gap = new PairGap(world);
        contacts = new Contacts(bodies, world.budget());
        solver = new ContactSolver(contacts, world.budget());
        groundUp = new GroundUp(contacts, bodies, rest, world.budget());
    }

    void run(PairLoop pairs) {
        contacts.clear();
        rest.piles().reset();
        pairs.run(this::addPair);
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                addWalls(i);
                addObstacles(i);
            }
        }
        contacts.retain(k -> rest.isSlow(contacts.a(k), contacts.closing(k), contacts.nx(k), contacts.ny(k)));
        solver.solve(rest.fallSpeed());
        groundUp.run();
    }

    private boolean addPair(int a, int b) {
        double size = Math.min(bodies.size[a], bodies.size[b]);
        if (gap.isUnder(a, b, Rest.SKIN * size)
                && (bodies.isCircle[a] || bodies.isCircle[b] || faceEachOther(a, b, size))) {
            add(a, b, gap.nx, gap.ny, gap.distance);
            rest.piles().join(a, b);
        }
        return false;
    }

    private boolean faceEachOther(int a, int b, double size) {
        Vec offset = bodies.position(b).minus(bodies.position(a));
        return sharedSpan(bodies.figure(a).hull(), bodies.figure(b).hull(), offset, new Vec(gap.nx, gap.ny))
                > Rest.SLOP * size;
    }

    private void addWalls(int i) {
        for (int wall = 0; wall < world.walls().count(); wall++) {
            double distance = world.walls().gap(i, wall);
            if (distance < Rest.SKIN * bodies.size[i]) {
                add(
                        i,
                        Contacts.GROUND,
                        Walls.outward(wall).x(),
                        Walls.outward(wall).y(),
                        distance);
            }
        }
    }

    private void addObstacles(int i) {
        if (world.obstacles().isEmpty()) {
            return;
        }
        for (Nearby near : surfaces(i)) {
            Vec normal = near.gap().normal();
            add(i, Contacts.GROUND, -normal.x(), -normal.y(), near.gap().distance());
        }
    }

    /** The parts near a body, less those that lie behind another's surface, as the corner of the next tile does. */
    private List<Nearby> surfaces(int i) {
        Vec anchor = bodies.position(i);
        double graze = Rest.SLOP * bodies.size[i];
        List<Nearby> nearest = world.obstacles().partsWithin(i, anchor, Rest.SKIN * bodies.size[i]).stream()
                .filter(near -> sharedSpan(
                                near.part(),
                                bodies.figure(i).hull(),
                                anchor,
                                near.gap().normal())
                        > graze)
                .sorted(Comparator.comparingDouble(near -> near.gap().distance()))
                .limit(MOST_PARTS)
                .toList();
        var kept = new ArrayList<Nearby>();
        for (Nearby near : nearest) {
            if (kept.stream().noneMatch(other -> hides(other, near))) {
                kept.removeIf(other -> hides(near, other));
                kept.add(near);
            }
        }
        return kept;
    }

    private static boolean hides(Nearby front, Nearby back) {
        Vec normal = front.gap().normal();
        return Figure.reach(back.part(), normal) <= Figure.reach(front.part(), normal) + front.slack() + back.slack();
    }

    /** How far two shapes would have to move across the normal to slip past each other. */
    private static double sharedSpan(Convex a, Convex b, Vec offsetOfB, Vec normal) {
        Vec left = normal.left();
        Vec right = normal.right();
        return Math.min(
                Figure.reach(a, left) + Figure.reach(b, right) - offsetOfB.dot(left),
                Figure.reach(a, right) + Figure.reach(b, left) - offsetOfB.dot(right));
    }

    private void add(int a, int b, double nx, double ny, double distance) {
        double open = distance > bodies.rounding(a) ? distance : 0;
        contacts.add(a, b, nx, ny, open / world.request().dt());
    }
}
