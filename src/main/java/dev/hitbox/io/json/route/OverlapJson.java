package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.geodesic.LonLatShapes;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.OverlapQuery.ShapePair;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.function.IntFunction;

/** The requests and answers of {@code /v1/overlap} and its batch. */
public final class OverlapJson {

    private OverlapJson() {}

    public static OverlapQuery single(JsonRequest request) {
        var a = JsonField.required("a", request::shape);
        var b = JsonField.required("b", request::shape);
        request.fields(a, b);
        return checked(OverlapQuery.of(List.of(new ShapePair(a.get(), b.get())), request.options()), i -> "");
    }

    public static OverlapQuery batch(JsonRequest request) {
        var pairs = RouteJson.questions("pairs", request, OverlapJson::shapePair);
        request.fields(pairs);
        return checked(OverlapQuery.of(pairs.get(), request.options()), i -> "/pairs/" + i);
    }

    /** The option may follow the shapes in the body, so they are checked against it last. */
    private static OverlapQuery checked(OverlapQuery query, IntFunction<String> pointer) {
        for (int i = 0;
                query.coordinates() == CoordinateSystem.LONLAT
                        && i < query.pairs().size();
                i++) {
            check(query.pairs().get(i).a(), pointer.apply(i) + "/a");
            check(query.pairs().get(i).b(), pointer.apply(i) + "/b");
        }
        return query;
    }

    private static void check(TaggedShape shape, String pointer) {
        try {
            LonLatShapes.check(shape.shape());
        } catch (InvalidInputException e) {
            throw e.under(pointer);
        }
    }

    private static ShapePair shapePair(JsonRequest request) {
        var a = JsonField.required("a", request::shape);
        var b = JsonField.required("b", request::shape);
        request.in().fields(a, b);
        return request.in().placed(() -> new ShapePair(a.get(), b.get()));
    }

    public static void writeSingle(JsonOut out, OverlapQuery query, List<Contact> contacts) {
        contact(out, contacts.get(0));
    }

    public static void writeBatch(JsonOut out, OverlapQuery query, List<Contact> contacts) {
        out.objects("results", contacts, contact -> contact(out, contact));
    }

    private static void contact(JsonOut out, Contact contact) {
        out.flag("collides", contact.collides());
        out.text("relation", Names.label(contact.relation()));
        out.number("distance", contact.distance());
        out.number("depth", contact.depth());
        out.vector("normal", contact.normal());
        out.vector("pointA", contact.pointA());
        out.vector("pointB", contact.pointB());
        out.number("area", contact.area());
        out.number("iou", contact.iou());
        out.flag("aInsideB", contact.aInsideB());
        out.flag("bInsideA", contact.bInsideA());
        out.vector("boundsOverlap", contact.boundsOverlap());
    }
}
