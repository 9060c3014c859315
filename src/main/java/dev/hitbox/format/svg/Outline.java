package dev.hitbox.format.svg;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Shape;
import dev.hitbox.geometry.Vec;
import java.util.List;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;

/** A shape as it lies on the page, in pixels. */
final class Outline {
    private static final GeometryFactory JTS = new GeometryFactory();

    /** A shape smaller than this is drawn as a dot, so that it shows at all. */
    private static final double SPECK = 1.5;

    private final Shape shape;
    private final Viewport viewport;
    private final List<Vec> core;
    private final double radius;
    private final Bounds box;

    Outline(Shape shape, Viewport viewport) {
        this.shape = shape;
        this.viewport = viewport;
        core = onPage(shape.vertices());
        radius = viewport.length(shape.radius());
        box = Points.of(core).bounds().grown(radius);
    }

    Bounds box() {
        return box;
    }

    boolean hasInside() {
        return shape.hasArea() && box.diagonal() >= SPECK;
    }

    /** The style class for what a fill cannot show. */
    String kind() {
        if (hasInside()) {
            return "";
        }
        return box.diagonal() < SPECK ? " speck" : " thin";
    }

    /** Where a name belongs: inside even a concave polygon, or half-way along a chain. */
    Vec middle() {
        if (!shape.isFilled()) {
            return core.get(core.size() / 2).plus(beforeMiddle()).times(0.5);
        }
        if (core.size() <= 4) {
            return core.stream().reduce(Vec.ZERO, Vec::plus).times(1.0 / core.size());
        }
        var holes = shape.holes().stream().map(hole -> ring(onPage(hole))).toArray(LinearRing[]::new);
        Coordinate inside =
                JTS.createPolygon(ring(core), holes).getInteriorPoint().getCoordinate();
        return new Vec(inside.x, inside.y);
    }

    Vec headingAtMiddle() {
        return core.get(core.size() / 2).minus(beforeMiddle()).unit();
    }

    private Vec beforeMiddle() {
        return core.get(Math.max(0, core.size() / 2 - 1));
    }

    void writePath(Markup out) {
        if (box.diagonal() < SPECK) {
            out.add("M", box.center(), "h0");
        } else if (radius > 0) {
            writeRounded(out, core.get(0), core.get(core.size() - 1));
        } else {
            writeChain(out, core);
            shape.holes().forEach(hole -> writeChain(out, onPage(hole)));
        }
    }

    private void writeChain(Markup out, List<Vec> vertices) {
        for (int i = 0; i < vertices.size(); i++) {
            out.add(i == 0 ? "M" : "L", vertices.get(i));
        }
        out.add(shape.isFilled() ? "z" : "");
    }

    /** In quarter turns, since the centre of a half turn moves far with the rounding of its ends. */
    private void writeRounded(Markup out, Vec from, Vec to) {
        Vec ahead = to.minus(from).unit().times(radius);
        out.add("M", to.plus(ahead.right()));
        writeCap(out, to, ahead);
        out.add("L", from.plus(ahead.left()));
        writeCap(out, from, ahead.negated());
        out.add("z");
    }

    private void writeCap(Markup out, Vec centre, Vec outward) {
        for (Vec end : List.of(outward, outward.left())) {
            out.add("A", radius, " ", radius, " 0 0 1 ", centre.plus(end));
        }
    }

    private List<Vec> onPage(Points points) {
        return points.toList().stream().map(viewport::point).toList();
    }

    private static LinearRing ring(List<Vec> vertices) {
        return JTS.createLinearRing(Stream.concat(vertices.stream(), Stream.of(vertices.get(0)))
                .map(vertex -> new Coordinate(vertex.x(), vertex.y()))
                .toArray(Coordinate[]::new));
    }
}
