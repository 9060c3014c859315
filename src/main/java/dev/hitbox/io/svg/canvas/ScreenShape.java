package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.shape.Shape;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.algorithm.InteriorPointArea;
import org.locationtech.jts.geom.Coordinate;

/** A shape in screen coordinates, which writes its SVG path. */
public final class ScreenShape {
    /** A shape smaller than this is drawn as a dot, so that it shows at all. */
    private static final double MIN_VISIBLE_PIXELS = 1.5;

    private final Shape shape;
    private final Viewport viewport;
    private final Points core;
    private final double radius;
    private final Bounds box;

    /** Of a compound this takes the largest part, which is where its label goes. */
    public ScreenShape(Shape whole, Viewport viewport) {
        this.shape = whole.placedParts().stream()
                .max(Comparator.comparingDouble(Shape::area))
                .orElse(whole);
        this.viewport = viewport;
        core = toPixels(shape.vertices());
        radius = viewport.length(shape.radius());
        box = core.bounds().grown(radius);
    }

    boolean isEmpty() {
        return shape.isEmpty();
    }

    Bounds box() {
        return box;
    }

    boolean hasInside() {
        return shape.hasArea() && !isSpeck();
    }

    private boolean isSpeck() {
        return box.diagonal() < MIN_VISIBLE_PIXELS;
    }

    /** The style class for what a fill cannot show. */
    String extraClass() {
        return isSpeck() ? " speck" : shape.hasArea() ? "" : " thin";
    }

    /** The label anchor: inside even a concave polygon, or half-way along a chain. */
    Vec middle() {
        if (!shape.isFilled()) {
            return core.get(core.size() / 2).plus(beforeMiddle()).times(0.5);
        }
        if (core.size() <= 4) {
            return core.toList().stream().reduce(Vec.ZERO, Vec::plus).times(1.0 / core.size());
        }
        Coordinate inside = InteriorPointArea.getInteriorPoint(JtsShapes.toPolygon(shape));
        return viewport.point(new Vec(inside.x, inside.y));
    }

    Vec headingAtMiddle() {
        return core.get(core.size() / 2).minus(beforeMiddle()).unit();
    }

    private Vec beforeMiddle() {
        return core.get(Math.max(0, core.size() / 2 - 1));
    }

    void writePath(SvgBuffer out) {
        if (isSpeck()) {
            out.add("M", box.center(), "h0");
        } else if (radius > 0) {
            writeRounded(out, core.get(0), core.get(core.size() - 1), radius);
        } else {
            writeChain(out, core);
            shape.holes().forEach(hole -> writeChain(out, toPixels(hole)));
        }
    }

    /**
     * Writes this as a part of a path under the nonzero fill rule: outer rings wind one way and holes the other.
     *
     * @param filled whether the path is filled, in which case a chain runs there and back so as to enclose nothing
     */
    void writeSubpath(SvgBuffer out, boolean filled) {
        if (isSpeck()) {
            writeRounded(out, box.center(), box.center(), MIN_VISIBLE_PIXELS);
        } else if (radius > 0) {
            writePath(out);
        } else if (shape.isFilled()) {
            writeChain(out, wound(core, 1));
            shape.holes().forEach(hole -> writeChain(out, wound(toPixels(hole), -1)));
        } else {
            writeChain(out, filled ? Points.joined(List.of(core, core.reversed())) : core);
        }
    }

    private static Points wound(Points ring, int sign) {
        return sign * ring.signedArea() >= 0 ? ring : ring.reversed();
    }

    private void writeChain(SvgBuffer out, Points vertices) {
        for (int i = 0; i < vertices.size(); i++) {
            out.add(i == 0 ? "M" : "L", vertices.get(i));
        }
        out.add(shape.isFilled() ? "z" : "");
    }

    /** In quarter turns, since the centre of a half turn moves far with the rounding of its ends. */
    private static void writeRounded(SvgBuffer out, Vec from, Vec to, double radius) {
        Vec ahead = to.minus(from).unit().times(radius);
        out.add("M", to.plus(ahead.right()));
        writeCap(out, to, ahead, radius);
        out.add("L", from.plus(ahead.left()));
        writeCap(out, from, ahead.negated(), radius);
        out.add("z");
    }

    private static void writeCap(SvgBuffer out, Vec centre, Vec outward, double radius) {
        for (Vec end : List.of(outward, outward.left())) {
            out.add("A", radius, " ", radius, " 0 0 1 ", centre.plus(end));
        }
    }

    private Points toPixels(Points points) {
        return Points.of(points.toList().stream().map(viewport::point).toList());
    }
}
