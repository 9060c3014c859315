package dev.hitbox.narrowphase.geodesic;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.List;

/**
 * Areas in square metres, of shapes without radii: the area in square degrees, times the mean size of a square degree
 * there. Projecting the shapes first would bend a shared border differently on its two sides, and leave slivers.
 */
record GeodesicArea(Budget budget) {
    /** In a window of less {@linkplain GeodesicDistance#distortion distortion}, the middle's scale errs by half of it. */
    private static final double UNIFORM = 2e-4;

    /** An edge is integrated in steps of this many degrees of latitude, each to 1e-12 of the zone under it. */
    private static final double STEP = 0.5;

    /** The nodes of two-point Gauss–Legendre quadrature lie this far from the middle of a step. */
    private static final double NODE = 0.5 / Math.sqrt(3);

    double of(PreparedShape shape) {
        double planar = shape.area(budget);
        if (planar == 0 || isUniform(shape.bounds())) {
            return planar * scaleInMiddle(shape.bounds());
        }
        List<PreparedShape> components = shape.components(budget).list();
        return planar * meanScale(components.stream().map(PreparedShape::shape).toList(), shape.bounds());
    }

    double shared(PreparedShape a, PreparedShape b) {
        var degrees = new NarrowPhase(Tolerance.ROUNDING, budget);
        double planar = degrees.intersectionArea(a, b);
        if (planar == 0) {
            return 0;
        }
        if (planar >= Math.min(a.area(budget), b.area(budget))) {
            return of(a.area(budget) <= b.area(budget) ? a : b);
        }
        Bounds window = a.bounds().intersection(b.bounds());
        return planar
                * (isUniform(window)
                        ? scaleInMiddle(window)
                        : meanScale(degrees.intersection(a, b).placedParts(), window));
    }

    private static boolean isUniform(Bounds window) {
        return GeodesicDistance.distortion(new Bounds(0, window.minY(), 0, window.maxY())) <= UNIFORM;
    }

    private static double scaleInMiddle(Bounds window) {
        Vec scale = Earth.scale(window.center().y());
        return scale.x() * scale.y();
    }

    private double meanScale(List<Shape> parts, Bounds window) {
        double metres = 0;
        double degrees = 0;
        for (Shape part : parts) {
            if (part.isFilled()) {
                degrees += part.area();
                metres += enclosed(part.vertices());
                metres -= part.holes().stream().mapToDouble(this::enclosed).sum();
            }
        }
        return degrees > 0 && metres > 0 ? metres / degrees : scaleInMiddle(window);
    }

    /** By Green's theorem: the integral, round a ring, of the area of the zone under it. */
    private double enclosed(Points ring) {
        double base = Earth.zoneArea(ring.y(0));
        double sum = 0;
        for (int i = 0; i < ring.size(); i++) {
            Vec edge = ring.get((i + 1) % ring.size()).minus(ring.get(i));
            int steps = 1 + (int) (Math.abs(edge.y()) / STEP);
            budget.spend(32L * steps);
            for (int step = 0; step < steps; step++) {
                double early = Earth.zoneArea(ring.y(i) + edge.y() * (step + 0.5 - NODE) / steps) - base;
                double late = Earth.zoneArea(ring.y(i) + edge.y() * (step + 0.5 + NODE) / steps) - base;
                sum += edge.x() / steps * (early + late) / 2;
            }
        }
        return Math.abs(sum);
    }
}
