package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Vec;

/**
 * The world-to-screen transform that fits an extent into a panel. Pictures are written in pixels because viewers
 * apply SVG transforms in single precision. A scene on the Earth is drawn north up, in the equirectangular projection
 * that is true at its middle latitude.
 */
public final class Viewport {
    public static final double PAGE_WIDTH = 800;

    /** Around the scene, for labels and arrows, as a fraction of the width. */
    private static final double MARGIN = 0.055;

    private static final double MAX_HEIGHT = 500;

    private final Vec origin;
    private final Bounds bounds;
    private final YAxis yAxis;
    private final Bounds panel;
    private final boolean onEarth;
    private final boolean spansAntimeridian;

    /** The length of a unit of each coordinate. */
    private final Vec scale;

    /** The scale is this ratio, which as one number would overflow for the smallest scenes. */
    private final double pixels;

    private final double units;

    /** A panel at this corner and of this width, as high as the scene needs within reason. */
    public Viewport(Extent extent, YAxis yAxis, Vec corner, double width) {
        this.origin = extent.origin();
        this.bounds = extent.bounds();
        onEarth = extent.isOnEarth();
        spansAntimeridian = extent.spansAntimeridian();
        this.yAxis = onEarth ? YAxis.UP : yAxis;
        scale = onEarth ? Earth.scale(origin.y() + bounds.center().y()) : new Vec(1, 1);
        Vec size = Earth.inMetres(new Vec(bounds.width(), bounds.height()), scale);
        double margins = 2 * MARGIN * width;
        double tallest = Math.min(1.25 * width, MAX_HEIGHT);
        boolean isWide = size.y() / size.x() < tallest / (width - margins);
        pixels = isWide ? width - margins : tallest;
        units = isWide ? size.x() : size.y();
        double height = Math.ceil(Math.max(length(size.y()), width / 8) + margins);
        panel = Bounds.between(corner, corner.plus(new Vec(width, height)));
    }

    public Bounds panel() {
        return panel;
    }

    double length(double world) {
        return world / units * pixels;
    }

    public Vec point(Vec world) {
        Vec place = spansAntimeridian && world.x() < 0 ? world.plus(Vec.X, 360) : world;
        return panel.center()
                .plus(displacement(Earth.inMetres(place.minus(origin).minus(bounds.center()), scale)));
    }

    /** Whether the short way between two places leads off the map, which ends at some meridian. */
    boolean cuts(Vec from, Vec to) {
        return onEarth && Math.abs(point(to).x() - point(from).x()) > length(180 * scale.x());
    }

    public Vec displacement(Vec world) {
        return direction(new Vec(length(world.x()), length(world.y())));
    }

    public Vec direction(Vec world) {
        return yAxis == YAxis.UP ? new Vec(world.x(), -world.y()) : world;
    }

    /** A coordinate, with enough digits to resolve this scene. */
    String coordinate(double value) {
        double lost = StrictMath.log10(Math.max(1, Math.abs(value) * scale.y() / units));
        return Captions.number(value, (int) Math.min(17, 5 + lost));
    }

    public String describe() {
        Bounds world = bounds.translated(origin);
        if (onEarth) {
            return "longitude " + coordinate(Earth.wrapped(world.minX())) + " to "
                    + coordinate(Earth.wrapped(world.maxX())) + ", latitude " + coordinate(world.minY()) + " to "
                    + coordinate(world.maxY()) + " · north up · lengths in metres";
        }
        return "x " + coordinate(world.minX()) + " to " + coordinate(world.maxX()) + ", y " + coordinate(world.minY())
                + " to " + coordinate(world.maxY()) + (yAxis == YAxis.UP ? " upward" : " downward");
    }

    /** The direction in which y grows on the page. */
    public enum YAxis {
        DOWN,
        UP
    }
}
