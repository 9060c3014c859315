package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.number;

import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.OverlapQuery.ShapePair;
import java.util.List;

/** Two shapes and their contact. */
public final class OverlapPicture {
    private OverlapPicture() {}

    public static Picture draw(OverlapQuery query, List<Contact> contacts, RenderContext context) {
        ShapePair pair = query.pairs().get(0);
        Contact contact = contacts.get(0);
        Shape a = pair.a().shape();
        Shape b = pair.b().shape();
        Vec push = contact.normal().times(contact.depth());
        boolean onEarth = query.coordinates() == CoordinateSystem.LONLAT;
        Shape separated = b.translated(
                onEarth ? Earth.inDegrees(push, Earth.scale(contact.pointB().y())) : push);
        return page(contact)
                .draw(
                        context,
                        new Extent().in(query.coordinates()).add(a).add(b).add(separated),
                        panel -> {
                            if (contact.relation() == Relation.OVERLAPPING) {
                                panel.shape(separated, Style.GHOST);
                            }
                            Style style = Style.hitIf(contact.collides());
                            panel.shape(a, style, Captions.name(pair.a(), "a"));
                            panel.shape(b, style, Captions.name(pair.b(), "b"));
                            panel.contact(contact);
                        });
    }

    private static Page page(Contact contact) {
        String verdict = contact.collides() ? "Collision: " : "No collision: ";
        String normal = "normal (" + number(contact.normal().x()) + ", "
                + number(contact.normal().y()) + ")";
        return switch (contact.relation()) {
            case SEPARATE ->
                new Page(
                        verdict + "separate",
                        "distance " + number(contact.distance()) + " · " + normal,
                        "Dots: the nearest points.");
            case TOUCHING -> new Page(verdict + "touching", normal, "Dot: where they touch. Arrow: the normal.");
            case OVERLAPPING ->
                new Page(
                        verdict + "overlapping",
                        "depth " + number(contact.depth()) + " · " + normal + " · area " + number(contact.area())
                                + " · IoU " + number(contact.iou()),
                        "Hatched: colliding. Dots: the contact points. Arrow: the normal."
                                + " Dotted: the second shape, pushed clear.");
        };
    }
}
