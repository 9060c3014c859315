package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.simulation.StaticGeometry;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.result.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sinks and zones, which act on a dynamic body by where its centroid is. The centroid's whole path is tested. */
final class Sensors {
    private static final int BYTES_PER_BEND = 128;

    private final RigidWorld world;
    private final SimulationRequest request;
    private final RigidScene scene;
    private final TickEvents events;

    private final Reservation memory;
    private final double tick;

    /** By body: the corners of its path in this tick, for those that have any. */
    private final Map<RigidBody, List<Bend>> bends = new HashMap<>();

    /** Where and when an impact ended a straight leg, which the body flew at this velocity. */
    private record Bend(Vec point, double time, Vec velocity) {}

    /** What happens at a fraction of the way along a leg. */
    private record Crossing(double fraction, Event.Kind kind, int sensor) {}

    /** The part of a leg that is inside something, by fractions of the way. */
    private record Span(double enter, double leave) {}

    Sensors(RigidWorld world, RigidScene scene, TickEvents events, double tick) {
        this.world = world;
        this.request = world.request;
        this.scene = scene;
        this.events = events;
        this.tick = tick;
        memory = world.budget.hold(0);
    }

    private boolean isEmpty() {
        return scene.zones().isEmpty() && scene.sinks().isEmpty();
    }

    /** Sets a body's accelerations and its time to a sink. Of zones that overlap, the last one's deceleration holds. */
    void beginTick(RigidBody body) {
        body.acceleration = request.gravity();
        body.deceleration = request.deceleration();
        if (!scene.zones().isEmpty()) {
            var center = new Vec(body.x, body.y);
            for (int index : near(scene.zones(), body, center, center)) {
                if (scene.zones().contains(index, center, world.budget)) {
                    Zone zone = request.zones().get(index);
                    body.acceleration = body.acceleration.plus(zone.acceleration());
                    body.deceleration = zone.deceleration() == null ? body.deceleration : zone.deceleration();
                }
            }
        }
        body.accelerationLength = body.acceleration.length();
        if (!scene.sinks().isEmpty()) {
            predictSink(body, new Vec(body.x, body.y), 0);
        }
    }

    /** Notes that an impact has changed a body's velocity, so long into the substep and into the tick. */
    void bend(RigidBody body, Vec before, double elapsed, double now) {
        if (!isEmpty()) {
            Vec point = body.positionAt(elapsed);
            memory.add(BYTES_PER_BEND);
            bends.computeIfAbsent(body, unused -> new ArrayList<>()).add(new Bend(point, now, before));
            predictSink(body, point, now);
        }
    }

    private void predictSink(RigidBody body, Vec from, double now) {
        double fraction = sinkAlong(body, from, from.plus(new Vec(body.vx, body.vy), tick - now));
        body.timeToSink = fraction <= 1 ? now + (tick - now) * fraction : Double.POSITIVE_INFINITY;
    }

    /** Whether a body's last leg has led into the predicted sink, so that nothing beyond it needs a test. */
    boolean sinksAsPredicted(RigidBody body) {
        if (Double.isInfinite(body.timeToSink)) {
            return false;
        }
        List<Bend> path = bends.getOrDefault(body, List.of());
        Vec from = path.isEmpty() ? new Vec(body.x, body.y) : path.get(path.size() - 1).point;
        return sinkAlong(body, from, body.positionAt(0)) <= 1;
    }

    private double sinkAlong(RigidBody body, Vec from, Vec to) {
        double first = Double.POSITIVE_INFINITY;
        for (int index : near(scene.sinks(), body, from, to)) {
            first = Math.min(first, entry(scene.sinks(), index, from, to));
        }
        return first;
    }

    /** Whether a body that stays where it is gets removed. */
    boolean removesAtRest(RigidBody body) {
        var place = new Vec(body.x, body.y);
        return !isEmpty() && !crossings(body, place, place, 0).isEmpty();
    }

    /** Reports what the body's path crosses, and ends the path where a sink or a zone removes the body. */
    void follow(RigidBody body) {
        if (isEmpty()) {
            return;
        }
        var path = new ArrayList<>(Objects.requireNonNullElse(bends.remove(body), List.of()));
        memory.add((long) -BYTES_PER_BEND * path.size());
        path.add(new Bend(body.positionAt(0), tick, new Vec(body.vx, body.vy)));
        var from = new Bend(new Vec(body.x, body.y), 0, Vec.ZERO);
        for (int i = 0; i < path.size() && !body.removed; from = path.get(i++)) {
            follow(body, from, path.get(i));
        }
    }

    private void follow(RigidBody body, Bend from, Bend to) {
        double speed = to.velocity.length();
        for (Crossing crossing : crossings(body, from.point, to.point, speed)) {
            double time = from.time + crossing.fraction * (to.time - from.time);
            Vec point = from.point.plus(to.point.minus(from.point), crossing.fraction);
            body.removed = crossing.kind == Event.Kind.SINK || crossing.kind == Event.Kind.ZONE_SINK;
            double impulse = body.removed ? speed / body.inverseMass : 0;
            events.add(time, crossing.kind, body.index, crossing.sensor, point, to.velocity.unit(), impulse);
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
            addZoneCrossings(body, index, from, to, speed, crossings);
        }
        for (int index : near(scene.sinks(), body, from, to)) {
            double enter =
                    scene.sinks().contains(index, from, world.budget) ? 0 : entry(scene.sinks(), index, from, to);
            if (enter <= 1) {
                crossings.add(new Crossing(enter, Event.Kind.SINK, index));
            }
        }
        crossings.sort(Comparator.comparingDouble(Crossing::fraction));
        return crossings;
    }

    private void addZoneCrossings(RigidBody body, int zone, Vec from, Vec to, double speed, List<Crossing> crossings) {
        StaticGeometry zones = scene.zones();
        boolean wasInside = zones.contains(zone, from, world.budget);
        double enter = wasInside ? 0 : entry(zones, zone, from, to);
        if (enter > 1) {
            return;
        }
        if (!wasInside) {
            crossings.add(new Crossing(enter, Event.Kind.ENTER, zone));
        }
        double leave =
                zones.contains(zone, to, world.budget) ? Double.NaN : Math.max(enter, 1 - entry(zones, zone, to, from));
        if (speed < request.zones().get(zone).sinkBelowSpeed()) {
            crossings.add(new Crossing(wasInside && Double.isNaN(leave) ? 1 : enter, Event.Kind.ZONE_SINK, zone));
            return;
        }
        StaticGeometry pieces = scene.zonePieces().get(zone);
        if (pieces != null) {
            addGaps(body, zone, pieces, from, to, crossings);
        }
        if (!Double.isNaN(leave)) {
            crossings.add(new Crossing(leave, Event.Kind.LEAVE, zone));
        }
    }

    /** Adds where a leg leaves a zone that is not convex and enters it again, between two of its convex pieces. */
    private void addGaps(RigidBody body, int zone, StaticGeometry pieces, Vec from, Vec to, List<Crossing> crossings) {
        List<Span> spans = near(pieces, body, from, to).stream()
                .map(piece -> new Span(entry(pieces, piece, from, to), 1 - entry(pieces, piece, to, from)))
                .filter(span -> span.enter <= 1)
                .sorted(Comparator.comparingDouble(Span::enter))
                .toList();
        double reached = Double.NEGATIVE_INFINITY;
        for (Span span : spans) {
            if (reached >= 0
                    && span.enter > reached
                    && !scene.zones()
                            .contains(zone, from.plus(to.minus(from), (reached + span.enter) / 2), world.budget)) {
                crossings.add(new Crossing(reached, Event.Kind.LEAVE, zone));
                crossings.add(new Crossing(span.enter, Event.Kind.ENTER, zone));
            }
            reached = Math.max(reached, Math.max(span.enter, span.leave));
        }
    }

    /** The fraction of the way at which a path reaches a shape; infinite if it does not. */
    private double entry(StaticGeometry shapes, int index, Vec from, Vec to) {
        Vec path = to.minus(from);
        RayHit hit = path.isZero()
                ? null
                : RayCast.first(shapes.get(index), from, path.unit(), path.length(), Tolerance.ROUNDING, world.budget);
        if (hit != null) {
            return Math.min(1, hit.distance() / path.length());
        }
        return shapes.contains(index, to, world.budget) ? 1 : Double.POSITIVE_INFINITY;
    }

    private List<Integer> near(StaticGeometry sensors, RigidBody body, Vec from, Vec to) {
        Bounds path = Bounds.between(from, to);
        Tags tags = request.bodies().get(body.index).shape().tags();
        return sensors.overlapping(tags, path.grown(Tolerance.ROUNDING.at(path.magnitude())), world.budget);
    }
}
