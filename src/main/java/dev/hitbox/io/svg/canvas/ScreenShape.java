package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A shape in screen coordinates, which writes its SVG path. */
public final class ScreenShape {
    /** A shape smaller than this is drawn as a dot, so that it shows at all. */
    private static final double MIN_VISIBLE_PIXELS = 1.5;

    private final Shape shape;
    private final Viewport viewport;
    private final List<Vec> core;
    private final double radius;
    private final Bounds box;

    /** Of a compound this takes the largest part, which is where its label goes. */
    public ScreenShape(Shape whole, Viewport viewport) {
        this.shape = whole instanceof Compound compound ? largestPart(compound) : whole;
        this.viewport = viewport;
        core = toPixels(shape.vertices());
        radius = viewport.length(shape.radius());
        box = Points.of(core).bounds().grown(radius);
    }

    private static Shape largestPart(Compound compound) {
        return compound.placedParts().stream()
                .max(Comparator.comparingDouble(Shape::area))
                .orElse(compound);
    }

    boolean isEmpty() {
        return shape.isEmpty();
    }

    Bounds box() {
        return box;
    }

    boolean hasInside() {
        return shape.hasArea() && box.diagonal() >= MIN_VISIBLE_PIXELS;
    }

    /** The style class for what a fill cannot show. */
    String extraClass() {
        if (hasInside()) {
            return "";
        }
        return box.diagonal() < MIN_VISIBLE_PIXELS ? " speck" : " thin";
    }

    /** The label anchor: inside even a concave polygon, or half-way along a chain. */
    Vec middle() {
        if (!shape.isFilled()) {
            return core.get(core.size() / 2).plus(beforeMiddle()).times(0.5);
        }
        if (core.size() <= 4) {
            return core.stream().reduce(Vec.ZERO, Vec::plus).times(1.0 / core.size());
        }
        // Half-way between two vertices' heights, so as not to run along an edge.
        double half = box.center().y();
        double above =
                core.stream().mapToDouble(Vec::y).filter(y -> y <= half).max().orElse(half);
        double below =
                core.stream().mapToDouble(Vec::y).filter(y -> y > half).min().orElse(half);
        return middleOfWidestSpan((above + below) / 2);
    }

    private Vec middleOfWidestSpan(double y) {
        double[] xs = Stream.concat(Stream.of(core), shape.holes().stream().map(this::toPixels))
                .flatMapToDouble(ring -> crossings(ring, y))
                .sorted()
                .toArray();
        return IntStream.range(0, xs.length / 2)
                .mapToObj(span -> new Bounds(xs[2 * span], y, xs[2 * span + 1], y))
                .max(Comparator.comparingDouble(Bounds::width))
                .orElse(box)
                .center();
    }

    private static DoubleStream crossings(List<Vec> ring, double y) {
        var xs = DoubleStream.builder();
        Vec from = ring.get(ring.size() - 1);
        for (Vec to : ring) {
            if ((from.y() > y) != (to.y() > y)) {
                xs.add(from.x() + (to.x() - from.x()) * (y - from.y()) / (to.y() - from.y()));
            }
            from = to;
        }
        return xs.build();
    }

    Vec headingAtMiddle() {
        return core.get(core.size() / 2).minus(beforeMiddle()).unit();
    }

    private Vec beforeMiddle() {
        return core.get(Math.max(0, core.size() / 2 - 1));
    }

    void writePath(SvgBuffer out) {
        if (box.diagonal() < MIN_VISIBLE_PIXELS) {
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
        if (box.diagonal() < MIN_VISIBLE_PIXELS) {
            writeRounded(out, box.center(), box.center(), MIN_VISIBLE_PIXELS);
        } else if (radius > 0) {
            writePath(out);
        } else if (shape.isFilled()) {
            writeChain(out, wound(core, 1));
            shape.holes().forEach(hole -> writeChain(out, wound(toPixels(hole), -1)));
        } else {
            writeChain(
                    out,
                    filled
                            ? Stream.concat(core.stream(), reversed(core).stream())
                                    .toList()
                            : core);
        }
    }

    private static List<Vec> wound(List<Vec> ring, int sign) {
        return sign * Points.of(ring).signedArea() >= 0 ? ring : reversed(ring);
    }

    private static List<Vec> reversed(List<Vec> vertices) {
        var copy = new ArrayList<>(vertices);
        Collections.reverse(copy);
        return copy;
    }

    private void writeChain(SvgBuffer out, List<Vec> vertices) {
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

    private List<Vec> toPixels(Points points) {
        return points.toList().stream().map(viewport::point).toList();
    }
}
