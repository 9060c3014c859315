package dev.hitbox.io.json;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.io.Names;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.scene.Scene;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;

/** Writes the members of the geometry routes' answers. */
public final class AnswerWriter {
    private static final SerializableString A = new SerializedString("a");
    private static final SerializableString B = new SerializedString("b");

    private AnswerWriter() {}

    public static void contact(JsonOut out, Contact contact) {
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

    public static void contacts(JsonOut out, List<Contact> contacts) {
        out.objects("results", contacts, contact -> contact(out, contact));
    }

    public static void pairs(JsonOut out, PairsQuery query, PairsAnswer answer) {
        out.number("count", answer.count());
        if (query.detail() != PairsQuery.Detail.COUNT) {
            out.generator().writeArrayPropertyStart("pairs");
            for (int i = 0; i < answer.pairs().size(); i++) {
                pair(out, query, answer, i);
            }
            out.generator().writeEndArray();
        }
        PairsAnswer.Stats stats = answer.stats();
        out.object("stats", () -> {
            out.text("broadPhase", Names.label(stats.broadPhase()));
            out.number("shapes", stats.shapes());
            out.number("possiblePairs", stats.possiblePairs());
            out.number("boundsChecks", stats.boundsChecks());
            out.number("candidatePairs", stats.candidatePairs());
        });
    }

    private static void pair(JsonOut out, PairsQuery query, PairsAnswer answer, int i) {
        int a = Pair.first(answer.pairs().get(i));
        int b = Pair.second(answer.pairs().get(i));
        JsonGenerator json = out.generator();
        json.writeStartObject().writeName(A).writeNumber(a).writeName(B).writeNumber(b);
        out.text("idA", query.shapes().id(a));
        out.text("idB", query.second().id(b));
        if (query.detail() == PairsQuery.Detail.CONTACTS) {
            contact(out, answer.contacts().get(i));
        }
        json.writeEndObject();
    }

    public static void raycast(JsonOut out, Scene scene, List<List<RaycastQuery.Hit>> results) {
        out.objects(
                "results",
                results,
                hits -> out.objects("hits", hits, hit -> {
                    shapeHit(out, scene, hit.index());
                    out.number("distance", hit.where().distance());
                    out.vector("point", hit.where().point());
                    out.vector("normal", hit.where().normal());
                    out.flag("inside", hit.where().inside());
                }));
    }

    public static void nearest(JsonOut out, Scene scene, List<List<NearestQuery.Hit>> results) {
        out.objects(
                "results",
                results,
                hits -> out.objects("hits", hits, hit -> {
                    shapeHit(out, scene, hit.index());
                    out.number("distance", hit.distance());
                    out.vector("pointA", hit.pointA());
                    out.vector("pointB", hit.pointB());
                }));
    }

    public static void move(JsonOut out, Scene scene, List<MoveQuery.Result> results) {
        out.objects("results", results, result -> {
            out.object("shape", () -> ShapeWriter.write(out, result.shape()));
            out.vector("delta", result.delta());
            out.list("startedInside", result.startedInside(), index -> out.number((double) index));
            out.flag("stuck", result.stuck());
            out.objects("hits", result.hits(), hit -> {
                shapeHit(out, scene, hit.index());
                out.number("fraction", hit.fraction());
                out.vector("point", hit.point());
                out.vector("normal", hit.normal());
            });
        });
    }

    private static void shapeHit(JsonOut out, Scene scene, int index) {
        out.number("index", index);
        out.text("id", scene.id(index));
    }
}
