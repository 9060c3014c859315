package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.Event;
import dev.hitbox.simulation.EventLog;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.PairDistance;
import dev.hitbox.simulation.world.Walls;
import dev.hitbox.simulation.world.World;

/** Carries out impacts, once their bodies have arrived. One that is too slow to bounce is not an event. */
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

    void offWall(int i, int wall, double time) {
        world.walls().snapTo(i, wall);
        double impulse = offSurface(i, Walls.outward(wall), time);
        if (impulse > 0 && log.countCollision()) {
            log.add(Event.Kind.WALL, i, wall, world.walls().point(i, wall), Walls.outward(wall), impulse);
        }
    }

    void offObstacle(ToiEvent.Obstacle hit) {
        bodies.setPosition(hit.body(), hit.impact().offset());
        Vec normal = hit.impact().normal().negated();
        double impulse = offSurface(hit.body(), normal, hit.time());
        if (impulse > 0 && log.countCollision()) {
            log.add(Event.Kind.OBSTACLE, hit.body(), hit.other(), hit.impact().point(), normal, impulse);
        }
    }

    /** Returns the impulse of a bounce, or 0 if the body came to rest on the surface. */
    private double offSurface(int i, Vec normal, double time) {
        double closing = bodies.velocity(i).dot(normal);
        boolean slow = rest.isSlow(i, closing, normal.x(), normal.y());
        double change = closing
                + (slow
                        ? 0
                        : rest.reboundSpeed(
                                closing, normal, time / world.request().dt()));
        bodies.addVelocity(i, normal.x(), normal.y(), -change);
        return slow ? 0 : change * bodies.mass[i];
    }

    /** Returns false if the velocities are parting already, which they can be where one body waits. */
    boolean offEachOther(int a, int b, Vec normal) {
        double closing = bodies.closingSpeed(a, b, normal.x(), normal.y());
        if (closing <= 0) {
            return false;
        }
        boolean slow = rest.isSlow(a, closing, normal.x(), normal.y());
        double impulse =
                bodies.applyImpulse(a, b, normal.x(), normal.y(), slow ? closing : closing * (1 + rest.restitution()));
        if (!slow && log.countCollision()) {
            log.add(Event.Kind.BODY, a, b, pair.point(a, b, normal), normal, impulse);
        }
        return true;
    }
}
