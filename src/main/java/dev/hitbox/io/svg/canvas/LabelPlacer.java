package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Greedy label placement. A label with no free position is left out; a shape's name is still in its tooltip. */
public final class LabelPlacer {
    /** With more labels than this on a full page, they are placed only inside their shapes. */
    private static final int MAX_OUTSIDE_LABELS = 40;

    /** Past this many, none would be legible. */
    private static final int MAX_LABELS = 400;

    private static final double CHARACTER_WIDTH = 7;
    private static final double HEIGHT = 14;

    private final Bounds panel;
    private final List<Label> labels = new ArrayList<>();
    private final List<Bounds> occupied = new ArrayList<>();

    /**
     * Text for the middle of a box or, if it does not fit there, for its side.
     *
     * @param along the unit direction of a line through the middle, which the text must not cover
     */
    private record Label(String text, String style, Vec middle, Bounds box, Vec along) {
        Vec halfSize() {
            return new Vec(CHARACTER_WIDTH * text.length() / 2, HEIGHT / 2);
        }

        /** The text's centre when it stands just clear of the box, on this side. */
        Vec beside(Vec side) {
            Vec reach = halfSize().plus(new Vec(box.width() / 2 + 3, box.height() / 2 + 3));
            return box.center().plus(side, Math.abs(side.x()) * reach.x() + Math.abs(side.y()) * reach.y());
        }
    }

    LabelPlacer(Bounds panel) {
        this.panel = panel;
    }

    void addName(ScreenShape shape, String text) {
        if (labels.size() <= MAX_LABELS) {
            Vec middle = shape.middle();
            labels.add(
                    shape.hasInside()
                            ? new Label(text, "name", middle, shape.box(), Vec.X)
                            : new Label(text, "name", middle, around(middle), shape.headingAtMiddle()));
        }
    }

    /** A note that stands clear of a box, and of a line through its middle. */
    void addNote(Bounds box, Vec along, String text) {
        if (labels.size() <= MAX_LABELS) {
            labels.add(new Label(text, "note", box.center(), box, along));
        }
    }

    void reserve(Vec at) {
        if (occupied.size() <= MAX_LABELS) {
            occupied.add(around(at));
        }
    }

    void write(SvgBuffer out) {
        if (labels.size() > MAX_LABELS) {
            return;
        }
        for (Label label : labels) {
            candidates(label).stream().filter(this::isFree).findFirst().ifPresent(place -> {
                occupied.add(place);
                write(out, place.center(), label.style, label.text);
            });
        }
    }

    /** Labels a moving shape, for which no position can be reserved: on it if that is legible, else above it. */
    public static void attach(SvgBuffer out, ScreenShape screenShape, String text) {
        Bounds box = screenShape.box();
        boolean low = box.height() < HEIGHT;
        boolean fits = !low && CHARACTER_WIDTH * (text.length() + 2) <= box.width();
        if (!screenShape.isEmpty()) {
            Vec place = low ? new Vec(box.center().x(), box.minY() - HEIGHT / 2) : screenShape.middle();
            write(out, place, fits ? "name" : "name small", text);
        }
    }

    public static void write(SvgBuffer out, Vec middle, String style, String text) {
        out.add("<text class=\"", style, "\" x=\"", middle.x(), "\" y=\"", middle.y(), "\" dy=\".35em\">");
        out.text(text).add("</text>\n");
    }

    private List<Bounds> candidates(Label label) {
        Vec half = label.halfSize();
        Vec middle = label.middle;
        Bounds box = label.box;
        var centers = new ArrayList<Vec>();
        if (2 * half.x() + CHARACTER_WIDTH <= box.width() && HEIGHT <= box.height()) {
            centers.add(middle);
            centers.add(middle.plus(new Vec(0, -Math.min(box.height() / 4, 2 * HEIGHT))));
        }
        if (labels.size()
                <= MAX_OUTSIDE_LABELS * panel.width() * panel.width() / (Viewport.PAGE_WIDTH * Viewport.PAGE_WIDTH)) {
            Vec along = label.along.headsRight() ? label.along : label.along.negated();
            Stream.of(along.right(), along.left(), along, along.negated())
                    .map(label::beside)
                    .forEach(centers::add);
        }
        return centers.stream()
                .map(center -> Bounds.between(center.minus(half), center.plus(half)))
                .toList();
    }

    private boolean isFree(Bounds place) {
        return panel.contains(place) && occupied.stream().noneMatch(place::intersects);
    }

    /** The room that a dot takes. */
    static Bounds around(Vec point) {
        return Bounds.at(point).grown(4);
    }
}
