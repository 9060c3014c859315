package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.simulation.world.Bodies;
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
    private final StaticDepenetration depenetration;
    private final Vec down;
    private final int passes;
    private final double allowed;

    /** The overlap that a push leaves. It is well under the allowed one, so that a pile's pushes come to an end. */
    private final double left;

    PositionCorrection(World world, RestThresholds rest) {
        this.world = world;
        bodies = world.bodies();
        depenetration = new StaticDepenetration(world);
        down = rest.hasGravity() ? rest.gravityStep().unit() : Vec.ZERO;
        passes = rest.hasGravity() ? PASSES_UNDER_GRAVITY : PASSES;
        allowed = rest.hasGravity() ? RestThresholds.SLOP * 2 / 3 : NEGLIGIBLE;
        left = rest.hasGravity() ? RestThresholds.SLOP / 3 : 0;
    }

    void run() {
        bodies.forEachInPlay(this::free);
        int pass = 0;
        while (pass < passes && world.neighbours().forEachPair(0, this::separate)) {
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
        SignedDistance gap = bodies.gapBelow(a, b, -allowed * size);
        if (gap == null || -gap.distance() <= bodies.tolerance(a, b)) {
            return false;
        }
        Vec normal = gap.normal();
        // Under gravity the upper body gives way, whatever its mass, since the lower one may have nowhere to go.
        double fractionOfA = down.isZero() ? bodies.inverseMassShare(a, b) : (1 + normal.dot(down)) / 2;
        double needed = -gap.distance() - left * size;
        double byA = -push(a, normal, -needed * fractionOfA);
        double byB = push(b, normal, needed - byA);
        double blocked = needed - byA - byB;
        if (blocked > allowed * size / 4) {
            push(a, normal, -blocked);
        }
        return true;
    }

    /** Returns how far along the normal the body got. */
    private double push(int i, Vec normal, double distance) {
        Vec start = bodies.position(i);
        bodies.setPosition(i, start.plus(normal, distance));
        world.walls().clamp(i);
        if (!world.obstacles().isEmpty()) {
            Vec end = world.obstacles()
                    .slide(i, start, bodies.position(i).minus(start), bodies.tolerance(i))
                    .end();
            bodies.setPosition(i, world.walls().contain(i, end) ? end : start);
        }
        return bodies.position(i).minus(start).dot(normal);
    }
}
