package dev.hitbox.io.svg;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds room for a panel's labels. One that has none is left out; a shape's name is still in its tooltip. */
final class LabelPlacer {
    /** Up to this many on a full page, labels may stand beside what they name; past it, only within. */
    private static final int FEW = 40;

    /** Past this many, none would be legible. */
    private static final int MANY = 400;

    private static final double CHARACTER_WIDTH = 7;
    private static final double HEIGHT = 14;

    private final Bounds panel;
    private final List<Label> labels = new ArrayList<>();
    private final List<Bounds> taken = new ArrayList<>();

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

    void name(ScreenShape silhouette, String text) {
        if (labels.size() <= MANY) {
            Vec middle = silhouette.middle();
            labels.add(
                    silhouette.hasInside()
                            ? new Label(text, "name", middle, silhouette.box(), Vec.X)
                            : new Label(text, "name", middle, around(middle), silhouette.headingAtMiddle()));
        }
    }

    void note(Vec at, Vec along, String text) {
        if (labels.size() <= MANY) {
            labels.add(new Label(text, "note", at, Bounds.at(at), along));
        }
    }

    void keepClear(Vec at) {
        if (taken.size() <= MANY) {
            taken.add(around(at));
        }
    }

    void write(SvgBuffer out) {
        if (labels.size() > MANY) {
            return;
        }
        for (Label label : labels) {
            places(label).stream().filter(this::isFree).findFirst().ifPresent(place -> {
                taken.add(place);
                write(out, place.center(), label.style, label.text);
            });
        }
    }

    /** Names a shape that moves, for which no room can be kept: on it if that is legible, else above it. */
    static void attach(SvgBuffer out, ScreenShape silhouette, String text) {
        Bounds box = silhouette.box();
        if (box.height() < HEIGHT) {
            write(out, new Vec(box.center().x(), box.minY() - HEIGHT / 2), "name small", text);
        } else {
            write(
                    out,
                    silhouette.middle(),
                    CHARACTER_WIDTH * (text.length() + 2) <= box.width() ? "name" : "name small",
                    text);
        }
    }

    static void write(SvgBuffer out, Vec middle, String style, String text) {
        out.add("<text class=\"", style, "\" x=\"", middle.x(), "\" y=\"", middle.y(), "\" dy=\".35em\">");
        out.text(text).add("</text>\n");
    }

    private List<Bounds> places(Label label) {
        Vec half = label.halfSize();
        Vec middle = label.middle;
        Bounds box = label.box;
        var centres = new ArrayList<Vec>();
        if (2 * half.x() + CHARACTER_WIDTH <= box.width() && HEIGHT <= box.height()) {
            centres.add(middle);
            centres.add(middle.plus(new Vec(0, -Math.min(box.height() / 4, 2 * HEIGHT))));
        }
        if (labels.size() <= FEW * panel.width() * panel.width() / (Page.WIDTH * Page.WIDTH)) {
            Vec along = label.along.headsRight() ? label.along : label.along.negated();
            Stream.of(along.right(), along.left(), along, along.negated())
                    .map(label::beside)
                    .forEach(centres::add);
        }
        return centres.stream()
                .map(centre -> Bounds.between(centre.minus(half), centre.plus(half)))
                .toList();
    }

    private boolean isFree(Bounds place) {
        return panel.contains(place) && taken.stream().noneMatch(place::intersects);
    }

    private static Bounds around(Vec point) {
        return Bounds.at(point).grown(4);
    }
}
