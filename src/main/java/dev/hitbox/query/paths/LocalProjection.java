package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.geodesic.LonLatShapes;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Takes a schedule in longitude and latitude to a plane in metres, by a stereographic projection about its middle. That
 * is conformal, so a mover keeps its shape and only turns with the meridians. Legs and edges are straight in degrees,
 * and are cut into pieces that follow their images.
 */
public final class LocalProjection {
    /** Within this of the middle, the scale is true to 5e-4. Paths within 500 km of each other reach at most 354 km. */
    private static final double MAX_RADIUS = 400_000;

    /** How far a piece may stray from its curve: this much of the clearance and the smallest mover, or a millimetre. */
    private static final double DEVIATION = 1e-4;

    private static final double MIN_DEVIATION = 1e-3;
    private static final int BYTES_PER_POINT = 96;

    private final Stereographic plane;
    private final double deviation;

    /** No mover comes within the clearance of anything farther from the middle than this. */
    private final double reach;

    /** For a query whose waypoints are in range. */
    LocalProjection(PathsQuery query, Budget budget) {
        Vec first = query.movers().isEmpty()
                ? Vec.ZERO
                : query.movers().get(0).path().get(0).position();
        var aboutFirst = new Stereographic(first, 1);
        Vec middle =
                aboutFirst.inverse(extent(query, aboutFirst::forward, budget).center());
        double radius = extent(query, place -> new Vec(Earth.distance(middle, place), 0), budget)
                .maxX();
        if (!(radius <= MAX_RADIUS)) {
            throw InvalidInputException.at(
                    "/movers",
                    "Under coordinates=lonlat the paths must lie within 500 km of each other. Send each region alone.");
        }
        // Shrinking the middle by half of what the rim grows halves the greatest error.
        plane = new Stereographic(middle, 1 - radius * radius / (8 * Earth.RADIUS * Earth.RADIUS));
        var sizes = query.movers().stream()
                .mapToDouble(mover -> mover.shape().shape().bounds().magnitude())
                .summaryStatistics();
        deviation = Math.max(MIN_DEVIATION, DEVIATION * (query.clearance() + sizes.getMin()));
        reach = 1.5 * (radius + Math.max(0, sizes.getMax()) + query.clearance());
    }

    /** The bounds of the origin and of the waypoints' images. */
    private static Bounds extent(PathsQuery query, Function<Vec, Vec> image, Budget budget) {
        Bounds extent = Bounds.at(Vec.ZERO);
        for (Mover mover : query.movers()) {
            budget.spend(64L * mover.path().size());
            for (int i = 0; i < mover.path().size(); i++) {
                extent = extent.union(Bounds.at(image.apply(mover.path().get(i).position())));
            }
        }
        return extent;
    }

    /** The longitude and latitude of a point of the plane. */
    public Vec inverse(Vec point) {
        return plane.inverse(point);
    }

    /** A leg takes the short way, across the antimeridian if need be. */
    TimedPath path(TimedPath path, Budget budget) {
        var waypoints = new ArrayList<>(List.of(projected(path.get(0))));
        for (int i = 1; i < path.size(); i++) {
            Waypoint from = path.get(i - 1);
            Waypoint next = path.get(i);
            var to = new Waypoint(
                    next.time(), from.x() + Earth.wrapped(next.x() - from.x()), next.y(), next.angleDegrees());
            subdivide(from.position(), to.position(), 0, 1, budget, fraction -> {
                double time = fraction == 1 ? to.time() : from.time() + fraction * (to.time() - from.time());
                if (time > waypoints.get(waypoints.size() - 1).time()) {
                    waypoints.add(projected(from.toward(to, time)));
                }
            });
        }
        return new TimedPath(waypoints);
    }

    private Waypoint projected(Waypoint place) {
        Vec at = plane.forward(place.position());
        double convergence = plane.convergence(place.position());
        return new Waypoint(place.time(), at.x(), at.y(), place.angleDegrees() + convergence);
    }

    /** Visits the obstacles, which are in degrees, whose images may meet a box of the plane. */
    void forEachNear(Bounds box, SceneIndex.View obstacles, IntConsumer visitor) {
        // The margin is ten times the error of the scale, and that of the pieces.
        double radius = 1.005 * box.diagonal() / 2 + 10 * deviation;
        obstacles.near(Bounds.at(inverse(box.center())), () -> radius, visitor);
    }

    /** The image of an obstacle, without the parts that no mover comes near. */
    public Shape shape(Shape obstacle, Budget budget) {
        List<Shape> near = obstacle.placedParts().stream().filter(this::isNear).toList();
        return LonLatShapes.mapped(Compound.of(near), (run, ring) -> run(run, ring, budget));
    }

    private boolean isNear(Shape part) {
        Bounds box = LonLatShapes.bounds(part);
        Vec middle = plane.middle;
        boolean near = Earth.distanceBelow(Bounds.at(middle), box) <= reach;
        if (near && box.contains(Bounds.at(new Vec(Earth.wrapped(middle.x() + 180), -middle.y())))) {
            throw InvalidInputException.at(
                    "/obstacles", "An obstacle reaches to the far side of the Earth. Clip it to the paths' region.");
        }
        return near;
    }

    private Points run(Points run, boolean ring, Budget budget) {
        var points = new ArrayList<>(List.of(plane.forward(run.get(0))));
        for (int i = 0; i < run.size() - (ring ? 0 : 1); i++) {
            Vec from = run.get(i);
            Vec to = run.get((i + 1) % run.size());
            subdivide(from, to, 0, 1, budget, fraction -> {
                points.add(plane.forward(fraction == 1 ? to : from.plus(to.minus(from), fraction)));
            });
        }
        return Points.of(points).withoutRepeats(ring);
    }

    /**
     * Gives the fraction at which each piece of a line ends. A piece is tested a third of the way along, as the middle
     * of one that crosses the equator lies on its chord. Beyond the movers' reach, pieces may be ever coarser.
     */
    private void subdivide(Vec from, Vec to, double low, double high, Budget budget, DoubleConsumer ends) {
        budget.spend(256);
        Vec way = to.minus(from);
        Vec start = plane.forward(from.plus(way, low));
        Vec chord = plane.forward(from.plus(way, high)).minus(start);
        Vec third = plane.forward(from.plus(way, low + (high - low) / 3));
        double beyond = Math.max(0, third.length() - chord.length() - reach);
        if (third.minus(start.plus(chord, 1.0 / 3)).length() > deviation + 1e-3 * beyond) {
            subdivide(from, to, low, (low + high) / 2, budget, ends);
            subdivide(from, to, (low + high) / 2, high, budget, ends);
        } else {
            budget.reserve(BYTES_PER_POINT);
            ends.accept(high);
        }
    }

    /** The projection onto the plane that touches the ellipsoid at {@code middle}, from one diameter below that. */
    private record Stereographic(Vec middle, double factor) {
        private static final double DIAMETER = 2 * Earth.RADIUS;

        Vec forward(Vec place) {
            Vec up = Vec.atDegrees(middle.y());
            Vec turn = Vec.atDegrees(place.x() - middle.x());
            Vec section = section(place.y());
            Vec offset = new Vec(section.x() * turn.x(), section.y()).minus(section(middle.y()));
            return new Vec(section.x() * turn.y(), offset.dot(up.left()))
                    .times(factor * DIAMETER / (DIAMETER + offset.dot(up)));
        }

        /** Exact on a sphere, and then corrected by fixed-point iteration. */
        Vec inverse(Vec point) {
            Vec aim = point;
            for (int i = 0; i < 4; i++) {
                aim = aim.plus(point.minus(forward(onSphere(aim))));
            }
            return Earth.wrapped(onSphere(aim));
        }

        private Vec onSphere(Vec point) {
            Vec up = Vec.atDegrees(middle.y());
            Vec flat = point.times(1 / factor);
            double shrink = 1 / (1 + flat.dot(flat) / (DIAMETER * DIAMETER));
            Vec inMeridian =
                    section(middle.y()).plus(up.left(), shrink * flat.y()).plus(up, DIAMETER * (shrink - 1));
            double east = shrink * flat.x();
            return new Vec(
                    middle.x() + StrictMath.atan2(east, inMeridian.x()) / Earth.DEGREE,
                    StrictMath.atan2(inMeridian.y(), (1 - Earth.E2) * Vec.length(inMeridian.x(), east)) / Earth.DEGREE);
        }

        /** The angle in degrees from the plane's x axis to east. */
        double convergence(Vec place) {
            var step = new Vec(1e-4, 0);
            Vec east = forward(place.plus(step)).minus(forward(place.minus(step)));
            return StrictMath.atan2(east.y(), east.x()) / Earth.DEGREE;
        }

        /** A latitude's distance from the Earth's axis, and from the equator's plane. */
        private static Vec section(double latitude) {
            Vec up = Vec.atDegrees(latitude);
            return new Vec(up.x(), (1 - Earth.E2) * up.y())
                    .times(Earth.RADIUS / Math.sqrt(1 - Earth.E2 * up.y() * up.y()));
        }
    }
}
