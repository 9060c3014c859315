package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.scene.Scene;
import java.util.function.IntFunction;

/** A drawing surface in world coordinates. Later marks cover earlier ones. */
public final class Panel {
    private static final double NORMAL_PIXELS = 26;

    private final SvgBuffer out;
    private final Viewport viewport;
    private final LabelPlacer labels;

    public Panel(SvgBuffer out, Viewport viewport) {
        this.out = out;
        this.viewport = viewport;
        this.labels = new LabelPlacer(viewport.panel());
    }

    public void scene(Scene scene, IntFunction<Style> style) {
        for (int i = 0; i < scene.size(); i++) {
            shape(scene.shape(i), style.apply(i), Captions.name(scene.id(i), "#" + i));
        }
    }

    /** Draws a shape with a label and a tooltip. The empty shape is left out, here and below. */
    public void shape(Shape shape, Style style, String name) {
        if (!shape.isEmpty()) {
            ScreenShape labelled = openPath(shape, style);
            out.add("><title>").text(name).add("</title></path>\n");
            labels.addName(labelled, name);
        }
    }

    public void shape(Shape shape, Style style) {
        if (!shape.isEmpty()) {
            openPath(shape, style);
            out.add("/>\n");
        }
    }

    private ScreenShape openPath(Shape shape, Style style) {
        var screenShape = new ScreenShape(shape, viewport);
        out.add("<path class=\"", style.classes());
        if (shape instanceof Compound) {
            writeCompound(shape);
        } else {
            out.add(screenShape.extraClass(), "\" d=\"");
            screenShape.writePath(out);
        }
        out.add("\"");
        return screenShape;
    }

    /** One path of the union's components, so that no seam shows and shared area is filled once. */
    private void writeCompound(Shape compound) {
        out.add(compound.hasArea() ? "" : " thin", "\" style=\"fill-rule:nonzero\" d=\"");
        for (PreparedShape component :
                PreparedShape.of(compound).components(out.budget()).list()) {
            new ScreenShape(component.shape(), viewport).writeSubpath(out, compound.hasArea());
        }
    }

    /** A broad phase's cell, with its world bounds in a data attribute. */
    public void cell(Bounds cell) {
        Vec a = clampToPanel(viewport.point(new Vec(cell.minX(), cell.minY())));
        Vec b = clampToPanel(viewport.point(new Vec(cell.maxX(), cell.maxY())));
        out.add("<path class=\"cell\" d=\"M", a, "H", b.x(), "V", b.y(), "H", a.x(), "z\" data-cell=\"");
        out.add(viewport.coordinate(cell.minX()), " ", viewport.coordinate(cell.minY()), " ");
        out.add(viewport.coordinate(cell.maxX()), " ", viewport.coordinate(cell.maxY()), "\"/>\n");
    }

    public void contact(Contact contact) {
        if (contact.relation() == Relation.SEPARATE) {
            gap(contact.pointA(), contact.pointB(), contact.distance());
        } else {
            line(contact.pointB(), contact.pointA(), "depth");
            dot(contact.pointB());
            normal(contact.pointA(), contact.normal());
        }
    }

    /** The two ends of a gap, with its length, and with a line unless that would leave one side of the map for the other. */
    public void gap(Vec from, Vec to, double distance) {
        if (viewport.cuts(from, to)) {
            note(from, Captions.number(distance));
        } else {
            line(from, to, "gap");
            distanceLabel(from, to, distance);
        }
        dot(from);
        dot(to);
    }

    public void normal(Vec at, Vec direction) {
        Vec start = viewport.point(at);
        Vec tip = start.plus(viewport.direction(direction), NORMAL_PIXELS);
        stroke(start, tip, "normal");
        labels.reserve(tip);
        dot(at);
    }

    /** A line of this length, which may be infinite, or as much of it as the panel holds. */
    public void ray(Vec origin, Vec direction, double length, String style) {
        Vec start = viewport.point(origin);
        Vec heading = viewport.direction(direction.unit());
        Bounds room = viewport.panel().grown(-4);
        double toEdge = Math.min(
                Math.abs(((heading.x() > 0 ? room.maxX() : room.minX()) - start.x()) / heading.x()),
                Math.abs(((heading.y() > 0 ? room.maxY() : room.minY()) - start.y()) / heading.y()));
        stroke(start, start.plus(heading, Math.min(toEdge, viewport.length(length))), style);
    }

    public void line(Vec from, Vec to, String style) {
        stroke(viewport.point(from), viewport.point(to), style);
    }

    public void dot(Vec at) {
        line(at, at, "dot");
        labels.reserve(viewport.point(at));
    }

    /** Writes a distance beside a line: at its middle or, on a long one, near its end. */
    public void distanceLabel(Vec from, Vec to, double distance) {
        Vec end = viewport.point(to);
        Vec back = viewport.point(from).minus(end);
        Vec place = end.plus(back.unit(), Math.min(back.length() / 2, 2 * NORMAL_PIXELS));
        labels.addNote(Bounds.at(place), back.unit(), Captions.number(distance));
    }

    /** Writes a text beside a {@link #dot}. */
    public void note(Vec at, String text) {
        labels.addNote(LabelPlacer.around(viewport.point(at)), Vec.X, text);
    }

    /** Writes the labels, over everything else. */
    public void finish() {
        labels.write(out);
    }

    private void stroke(Vec from, Vec to, String style) {
        out.add("<path class=\"", style, "\" d=\"M", from, "L", to, "\"/>\n");
    }

    private Vec clampToPanel(Vec point) {
        Bounds panel = viewport.panel();
        return new Vec(
                Math.max(panel.minX(), Math.min(panel.maxX(), point.x())),
                Math.max(panel.minY(), Math.min(panel.maxY(), point.y())));
    }
}
