package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.Obstacles.NearbyPart;
import dev.hitbox.simulation.world.PairDistance;
import dev.hitbox.simulation.world.PairLoop;
import dev.hitbox.simulation.world.Walls;
import dev.hitbox.simulation.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the resting contacts and takes from the velocities whatever would press into them. This only spares {@link
 * ToiEventLoop} an endless run of tiny impacts: a contact that is left out is still kept there.
 */
final class RestingContactPhase {
    /** Of the obstacle parts near one body, the nearest so many are considered. */
    private static final int MAX_PARTS = 8;

    private static final double SAME_DIRECTION = 1e-9;

    private final World world;
    private final Bodies bodies;
    private final RestThresholds rest;
    private final PairDistance pair;
    private final ContactConstraints contacts;
    private final ContactSolver solver;
    private final ShockPropagation groundUp;

    RestingContactPhase(World world, RestThresholds rest) {
        this.world = world;
        this.rest = rest;
        bodies = world.bodies();
        pair = new PairDistance(world);
        contacts = new ContactConstraints(bodies, world.budget());
        solver = new ContactSolver(contacts, world.budget());
        groundUp = new ShockPropagation(contacts, bodies, rest, world.budget());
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
        double size = bodies.smallerSize(a, b);
        if (pair.isBelow(a, b, RestThresholds.SKIN * size)
                && (bodies.isCircle[a] || bodies.isCircle[b] || faceEachOther(a, b, size))) {
            add(a, b, pair.nx, pair.ny, pair.distance);
            rest.piles().join(a, b);
        }
        return false;
    }

    private boolean faceEachOther(int a, int b, double size) {
        Vec offset = bodies.position(b).minus(bodies.position(a));
        return sharedSpan(bodies.localShape(a).hull(), bodies.localShape(b).hull(), offset, new Vec(pair.nx, pair.ny))
                > RestThresholds.SLOP * size;
    }

    private void addWalls(int i) {
        for (int wall = 0; wall < world.walls().count(); wall++) {
            double distance = world.walls().gap(i, wall);
            if (distance < RestThresholds.SKIN * bodies.size[i]) {
                add(
                        i,
                        ContactConstraints.GROUND,
                        Walls.outward(wall).x(),
                        Walls.outward(wall).y(),
                        distance);
            }
        }
    }

    /**
     * Sweeps toward each part that is near, rather than trusting its own normal: toward the corner of the next tile,
     * the sweep meets the floor.
     */
    private void addObstacles(int i) {
        if (world.obstacles().isEmpty()) {
            return;
        }
        Vec anchor = bodies.position(i);
        double skin = RestThresholds.SKIN * bodies.size[i];
        var normals = new ArrayList<Vec>();
        for (Vec away : nearestNormals(i, skin)) {
            ShapeCastHit hit = isAmong(away, normals) ? null : world.obstacles().cast(i, anchor, away.times(-skin));
            if (hit != null && !isAmong(hit.normal(), normals)) {
                normals.add(hit.normal());
                add(
                        i,
                        ContactConstraints.GROUND,
                        -hit.normal().x(),
                        -hit.normal().y(),
                        hit.distance() * away.dot(hit.normal()));
            }
        }
    }

    private List<Vec> nearestNormals(int i, double skin) {
        return world.obstacles().partsWithin(i, bodies.position(i), skin).stream()
                .map(NearbyPart::gap)
                .sorted(Comparator.comparingDouble(SignedDistance::distance))
                .limit(MAX_PARTS)
                .map(SignedDistance::normal)
                .toList();
    }

    private static boolean isAmong(Vec normal, List<Vec> normals) {
        return normals.stream().anyMatch(other -> other.minus(normal).length() < SAME_DIRECTION);
    }

    /** How far two shapes would have to move across the normal to slip past each other. */
    private static double sharedSpan(Convex a, Convex b, Vec offsetOfB, Vec normal) {
        Vec left = normal.left();
        Vec right = normal.right();
        return Math.min(
                a.support(left) + b.support(right) - offsetOfB.dot(left),
                a.support(right) + b.support(left) - offsetOfB.dot(right));
    }

    private void add(int a, int b, double nx, double ny, double distance) {
        double open = distance > bodies.tolerance(a) ? distance : 0;
        contacts.add(a, b, nx, ny, open / world.request().dt());
    }
}
