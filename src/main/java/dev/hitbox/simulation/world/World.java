package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.simulation.StaticGeometry;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.Event.Kind;
import dev.hitbox.simulation.result.EventLog;

/** The state of a run whose bodies only translate, shared by the phases of a step. */
public record World(
        SimulationRequest request,
        Bodies bodies,
        NeighbourLists neighbours,
        Walls walls,
        ObstacleQueries obstacles,
        Sinks sinks,
        EventLog log,
        Budget budget,
        Warnings warnings) {

    /** Covers a body's entries in the flat arrays of every phase. */
    private static final long BYTES_PER_BODY = 320;

    public static World of(
            SimulationRequest request,
            StaticGeometry obstacles,
            StaticGeometry sinks,
            EventLog log,
            Budget budget,
            Warnings warnings) {
        budget.reserve(BYTES_PER_BODY * request.bodies().size());
        var bodies = new Bodies(request, budget);
        return new World(
                request,
                bodies,
                new NeighbourLists(bodies, request, budget),
                new Walls(request.bounds(), bodies),
                new ObstacleQueries(obstacles, bodies, budget),
                new Sinks(sinks, bodies, log, budget),
                log,
                budget,
                warnings);
    }

    /** Reports a bounce off a wall, unless its impulse is 0. */
    public void logWall(int i, int wall, double impulse) {
        if (impulse > 0 && log.countCollision()) {
            log.add(Kind.WALL, i, wall, walls.point(i, wall), Walls.outward(wall), impulse);
        }
    }

    /** The same for an obstacle. */
    public void logObstacle(int i, ShapeCastHit hit, double impulse) {
        if (impulse > 0 && log.countCollision()) {
            log.add(Kind.OBSTACLE, i, hit.obstacle(), hit.point(), hit.normal().negated(), impulse);
        }
    }

    /** Reports a collision of two bodies, with the normal from a to b. */
    public void logPair(int a, int b, Vec normal, double impulse) {
        if (log.countCollision()) {
            log.add(Kind.BODY, a, b, bodies.contactPoint(a, b, normal), normal, impulse);
        }
    }
}
