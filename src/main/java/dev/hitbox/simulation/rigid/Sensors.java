package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.simulation.StaticGeometry;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sinks and zones, which act on a dynamic body by where its centroid is. The centroid's whole path is tested. */
final class Sensors {
    private final RigidWorld world;
    private final SimulationRequest request;
    private final RigidScene scene;
    private final TickEvents events;
    private final NarrowPhase narrowPhase;

    /** What happens at a share of the way along a leg of the path. */
    private record Crossing(double share, Event.Kind kind, int sensor) {}

    Sensors(RigidWorld world, RigidScene scene, TickEvents events) {
        this.world = world;
        this.request = world.request;
        this.scene = scene;
        this.events = events;
        narrowPhase = new NarrowPhase(Tolerance.ROUNDING, world.budget);
    }

    /** Sets a body's acceleration and deceleration for a tick. Of zones that overlap, the last one's deceleration holds. */
    void applyZones(RigidBody body) {
        body.acceleration = request.gravity();
        body.deceleration = request.deceleration();
        if (!scene.zones().isEmpty()) {
            var center = new Vec(body.x, body.y);
            for (int index : near(scene.zones(), body, center, center)) {
                if (contains(scene.zones().get(index), center)) {
                    Zone zone = request.zones().get(index);
                    body.acceleration = body.acceleration.plus(zone.acceleration());
                    body.deceleration = zone.deceleration() == null ? body.deceleration : zone.deceleration();
                }
            }
        }
        body.accelerationLength = body.acceleration.length();
    }

    /** Sets the body's {@link RigidBody#timeToSink} for a tick. */
    void predictSink(RigidBody body, double duration) {
        body.timeToSink = duration * sinkAlong(body, body.vx * duration, body.vy * duration);
    }

    /** Whether a body has moved straight into the predicted sink, so that nothing beyond it needs a test. */
    boolean sinksAsPredicted(RigidBody body) {
        return body.bend == null && Double.isFinite(body.timeToSink) && sinkAlong(body, body.dx, body.dy) <= 1;
    }

    private double sinkAlong(RigidBody body, double dx, double dy) {
        double first = Double.POSITIVE_INFINITY;
        if (!scene.sinks().isEmpty()) {
            var from = new Vec(body.x, body.y);
            var to = new Vec(body.x + dx, body.y + dy);
            for (int index : near(scene.sinks(), body, from, to)) {
                first = Math.min(first, entry(scene.sinks().get(index), from, to));
            }
        }
        return first;
    }

    /** Reports what the body's displacement crosses, and ends it where a sink or a zone removes the body. */
    void follow(RigidBody body, double duration) {
        if (scene.zones().isEmpty() && scene.sinks().isEmpty()) {
            return;
        }
        var start = new Vec(body.x, body.y);
        var end = new Vec(body.x + body.dx, body.y + body.dy);
        var velocity = new Vec(body.vx, body.vy);
        if (body.bend == null) {
            follow(body, start, end, 0, duration, velocity);
            return;
        }
        Vec bend = start.plus(body.bend);
        follow(body, start, bend, 0, body.bendTime, new Vec(body.startVx, body.startVy));
        if (!body.removed) {
            follow(body, bend, end, body.bendTime, duration, velocity);
        }
    }

    private void follow(RigidBody body, Vec from, Vec to, double startTime, double endTime, Vec velocity) {
        for (Crossing crossing : crossings(body, from, to, velocity.length())) {
            double time = startTime + crossing.share * (endTime - startTime);
            Vec point = from.plus(to.minus(from), crossing.share);
            body.removed = crossing.kind == Event.Kind.SINK || crossing.kind == Event.Kind.ZONE_SINK;
            double impulse = body.removed ? velocity.length() / body.inverseMass : 0;
            events.add(time, crossing.kind, body.index, crossing.sensor, point, velocity.unit(), impulse);
            if (body.removed) {
                body.dx = point.x() - body.x;
                body.dy = point.y() - body.y;
                body.stop();
                return;
            }
        }
    }

    private List<Crossing> crossings(RigidBody body, Vec from, Vec to, double speed) {
        var crossings = new ArrayList<Crossing>();
        for (int index : near(scene.zones(), body, from, to)) {
            addZoneCrossings(index, from, to, speed, crossings);
        }
        for (int index : near(scene.sinks(), body, from, to)) {
            PreparedShape shape = scene.sinks().get(index);
            double enter = contains(shape, from) ? 0 : entry(shape, from, to);
            if (enter <= 1) {
                crossings.add(new Crossing(enter, Event.Kind.SINK, index));
            }
        }
        crossings.sort(Comparator.comparingDouble(Crossing::share));
        return crossings;
    }

    private void addZoneCrossings(int zone, Vec from, Vec to, double speed, List<Crossing> crossings) {
        PreparedShape shape = scene.zones().get(zone);
        boolean wasInside = contains(shape, from);
        double enter = wasInside ? 0 : entry(shape, from, to);
        if (enter > 1) {
            return;
        }
        if (!wasInside) {
            crossings.add(new Crossing(enter, Event.Kind.ENTER, zone));
        }
        double leave = contains(shape, to) ? Double.NaN : Math.max(enter, 1 - entry(shape, to, from));
        if (speed < request.zones().get(zone).sinkBelowSpeed()) {
            crossings.add(new Crossing(wasInside && Double.isNaN(leave) ? 1 : enter, Event.Kind.ZONE_SINK, zone));
        } else if (!Double.isNaN(leave)) {
            crossings.add(new Crossing(leave, Event.Kind.LEAVE, zone));
        }
    }

    /** The share of the way at which a path from outside reaches a shape; infinite if it does not. */
    private double entry(PreparedShape shape, Vec from, Vec to) {
        Vec path = to.minus(from);
        RayHit hit = path.isZero()
                ? null
                : RayCast.first(shape, from, path.unit(), path.length(), Tolerance.ROUNDING, world.budget);
        if (hit != null) {
            return Math.min(1, hit.distance() / path.length());
        }
        return contains(shape, to) ? 1 : Double.POSITIVE_INFINITY;
    }

    private boolean contains(PreparedShape shape, Vec point) {
        world.budget.spend(64);
        return narrowPhase.relation(shape, PreparedShape.of(new Point(point.x(), point.y()))) != Relation.SEPARATE;
    }

    private List<Integer> near(StaticGeometry sensors, RigidBody body, Vec from, Vec to) {
        Bounds path = Bounds.between(from, to);
        Tags tags = request.bodies().get(body.index).shape().tags();
        return sensors.overlapping(tags, path.grown(Tolerance.ROUNDING.at(path.magnitude())), world.budget);
    }
}
