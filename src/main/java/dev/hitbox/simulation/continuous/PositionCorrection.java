package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.PairDistance;
import dev.hitbox.simulation.world.PairLoop;
import dev.hitbox.simulation.world.StaticDepenetration;
import dev.hitbox.simulation.world.World;

/**
 * Position projection: moves bodies inside the walls, out of obstacles and out of each other, and leaves their
 * velocities alone. A push from another body never carries one through a wall or an obstacle. What a few passes leave
 * over waits for the next step.
 */
final class PositionCorrection {
    private static final int PASSES = 3;

    /** A pile's overlaps have to be passed up through all its layers. */
    private static final int PASSES_UNDER_GRAVITY = 8;

    /** Without gravity, overlaps deeper than this fraction of the smaller size are undone. */
    private static final double NEGLIGIBLE = 1e-9;

    private final World world;
    private final Bodies bodies;
    private final PairDistance pair;
    private final StaticDepenetration depenetration;
    private final Vec down;
    private final int passes;
    private final double allowed;

    /** The overlap that a push leaves. It is well under the allowed one, so that a pile's pushes come to an end. */
    private final double left;

    PositionCorrection(World world, RestThresholds rest) {
        this.world = world;
        bodies = world.bodies();
        pair = new PairDistance(world);
        depenetration = new StaticDepenetration(world);
        down = rest.hasGravity() ? rest.gravityStep().unit() : Vec.ZERO;
        passes = rest.hasGravity() ? PASSES_UNDER_GRAVITY : PASSES;
        allowed = rest.hasGravity() ? RestThresholds.SLOP * 2 / 3 : NEGLIGIBLE;
        left = rest.hasGravity() ? RestThresholds.SLOP / 3 : 0;
    }

    /** Leaves the loop's pairs up to date. */
    void run(PairLoop pairs) {
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                free(i);
            }
        }
        pairs.rebuild();
        int pass = 0;
        while (pass < passes && pairs.run(this::separate)) {
            pass++;
        }
    }

    private void free(int i) {
        world.walls().clamp(i);
        if (!world.obstacles().isEmpty()) {
            depenetration.fromAll(i, surface -> {});
            world.walls().clamp(i);
        }
    }

    private boolean separate(int a, int b) {
        double size = bodies.smallerSize(a, b);
        if (!pair.isBelow(a, b, -allowed * size) || -pair.distance <= bodies.tolerance(a, b)) {
            return false;
        }
        double needed = -pair.distance - left * size;
        double byA = -push(a, -needed * massFraction(a, b));
        double byB = push(b, needed - byA);
        double blocked = needed - byA - byB;
        if (blocked > allowed * size / 4) {
            push(a, -blocked);
        }
        return true;
    }

    /** Under gravity the upper body gives way, whatever its mass, since the lower one may have nowhere to go. */
    private double massFraction(int a, int b) {
        return down.isZero() ? bodies.inverseMassShare(a, b) : (1 + pair.nx * down.x() + pair.ny * down.y()) / 2;
    }

    /** Pushes along the pair's normal, and returns how far along it the body got. */
    private double push(int i, double distance) {
        double x = bodies.x[i];
        double y = bodies.y[i];
        bodies.x[i] += pair.nx * distance;
        bodies.y[i] += pair.ny * distance;
        world.walls().clamp(i);
        if (!world.obstacles().isEmpty()) {
            var start = new Vec(x, y);
            Vec end = world.obstacles()
                    .slide(i, start, bodies.position(i).minus(start), bodies.tolerance(i))
                    .end();
            bodies.setPosition(i, world.walls().contain(i, end) ? end : start);
        }
        return (bodies.x[i] - x) * pair.nx + (bodies.y[i] - y) * pair.ny;
    }
}
