package dev.hitbox.io.json;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;

/** Writes a shape's members, in the form that reads back as the same shape. */
public final class ShapeWriter {
    private ShapeWriter() {}

    public static void write(JsonOut out, TaggedShape tagged) {
        geometry(out, tagged.shape());
        Tags tags = tagged.tags();
        out.text("id", tags.id());
        out.text("layer", tags.layer());
        out.text("group", tags.group());
        if (tags.hasScore()) {
            out.number("score", tags.score());
        }
        if (tags.data() != null) {
            out.generator().writeName("data").writeRawValue(tags.data());
        }
    }

    /** A shape without tags. */
    private static void geometry(JsonOut out, Shape shape) {
        out.text("type", shape.type().label());
        switch (shape.type()) {
            case POINT, CIRCLE -> position(out, "x", "y", shape.vertices(), 0);
            case AABB -> box(out, (Aabb) shape);
            case OBB -> turnedBox(out, (Obb) shape);
            case SEGMENT, CAPSULE -> {
                position(out, "x1", "y1", shape.vertices(), 0);
                position(out, "x2", "y2", shape.vertices(), 1);
            }
            case POLYLINE, POLYGON -> rings(out, shape);
            case COMPOUND -> compound(out, (Compound) shape);
        }
        if (shape.type().isRound()) {
            out.number("radius", shape.radius());
        }
    }

    private static void position(JsonOut out, String x, String y, Points points, int i) {
        out.number(x, points.x(i));
        out.number(y, points.y(i));
    }

    private static void box(JsonOut out, Aabb box) {
        out.number("x", box.bounds().minX());
        out.number("y", box.bounds().minY());
        out.number("width", box.width());
        out.number("height", box.height());
    }

    private static void turnedBox(JsonOut out, Obb box) {
        out.number("centerX", box.centerX());
        out.number("centerY", box.centerY());
        out.number("width", box.width());
        out.number("height", box.height());
        out.number("angleDegrees", box.angleDegrees());
    }

    private static void compound(JsonOut out, Compound compound) {
        out.objects("parts", compound.parts(), part -> geometry(out, part));
        out.number("x", compound.x());
        out.number("y", compound.y());
        out.number("angleDegrees", compound.angleDegrees());
    }

    private static void rings(JsonOut out, Shape shape) {
        out.generator().writeName("points");
        out.positions(shape.vertices(), shape.vertices().size());
        if (!shape.holes().isEmpty()) {
            out.list("holes", shape.holes(), hole -> out.positions(hole, hole.size()));
        }
    }
}
