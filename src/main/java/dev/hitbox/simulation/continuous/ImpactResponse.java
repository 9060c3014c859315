package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.PairDistance;
import dev.hitbox.simulation.world.Walls;
import dev.hitbox.simulation.world.World;

/** Applies the impulse of each impact, with Newton's restitution. One that is too slow to bounce is not an event. */
final class ImpactResponse {
    private final World world;
    private final Bodies bodies;
    private final EventLog log;
    private final PairDistance pair;
    private final RestThresholds rest;

    ImpactResponse(World world, RestThresholds rest) {
        this.world = world;
        this.rest = rest;
        bodies = world.bodies();
        log = world.log();
        pair = new PairDistance(world);
    }

    void hitWall(int i, int wall, double time) {
        world.walls().snapTo(i, wall);
        double impulse = hitSurface(i, Walls.outward(wall), time);
        if (impulse > 0 && log.countCollision()) {
            log.add(Event.Kind.WALL, i, wall, world.walls().point(i, wall), Walls.outward(wall), impulse);
        }
    }

    void hitObstacle(ToiEvent.Obstacle hit) {
        bodies.setPosition(hit.body(), hit.impact().offset());
        Vec normal = hit.impact().normal().negated();
        double impulse = hitSurface(hit.body(), normal, hit.time());
        if (impulse > 0 && log.countCollision()) {
            log.add(Event.Kind.OBSTACLE, hit.body(), hit.other(), hit.impact().point(), normal, impulse);
        }
    }

    /** Returns the impulse of a bounce, or 0 if the body came to rest on the surface. */
    private double hitSurface(int i, Vec normal, double time) {
        double closing = bodies.velocity(i).dot(normal);
        boolean slow = rest.isSlow(closing, normal.x(), normal.y());
        double change = closing + (slow ? 0 : reboundSpeed(closing, normal, time / rest.dt()));
        bodies.addVelocity(i, normal.x(), normal.y(), -change);
        return slow ? 0 : change * bodies.mass[i];
    }

    /**
     * A step's straight path is a chord of the true parabola, so at a fraction f of the step the true velocity is the
     * stored one plus g·dt·(f − ½). An elastic bounce reflects that one, which keeps the energy. Between two bodies the
     * term cancels.
     */
    private double reboundSpeed(double closing, Vec normal, double fraction) {
        double elastic = closing + (2 * fraction - 1) * rest.gravityAlong(normal.x(), normal.y());
        return rest.restitution() * Math.max(0, elastic);
    }

    /** Returns false if the velocities are parting already, which they can be where one body waits. */
    boolean hitBody(int a, int b, Vec normal) {
        double closing = bodies.closingSpeed(a, b, normal.x(), normal.y());
        if (closing <= 0) {
            return false;
        }
        boolean slow = rest.isSlow(closing, normal.x(), normal.y());
        double impulse =
                bodies.applyImpulse(a, b, normal.x(), normal.y(), slow ? closing : closing * (1 + rest.restitution()));
        if (!slow && log.countCollision()) {
            log.add(Event.Kind.BODY, a, b, pair.point(a, b, normal), normal, impulse);
        }
        return true;
    }
}
