package dev.hitbox.io.json.route;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.scene.LayerPairs;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;

/** The request and answer of {@code /v1/pairs}. */
public final class PairsJson {
    public static final RequestReader<PairsQuery> READER = JsonRequest.reader(PairsJson::read)
            .withOptions(
                    Option.BROAD_PHASE,
                    Option.CLEARANCE,
                    Option.MIN_IOU,
                    Option.DETAIL,
                    Option.LAYER_PAIRS,
                    Option.TOLERANCE,
                    Option.TOUCHING,
                    Option.Y_AXIS,
                    Option.CELLS)
            .withFiles("shapes", "against")
            .withBodyAs("shapes");

    private static final SerializableString A = new SerializedString("a");
    private static final SerializableString B = new SerializedString("b");

    private PairsJson() {}

    private static PairsQuery read(JsonRequest request) {
        var shapes = request.scene("shapes");
        var against = request.scene("against").optional();
        var layerPairs = request.layerPairs();
        request.fields(shapes, against, layerPairs);
        Options options = request.options();
        double clearance = options.number(Option.CLEARANCE, 0, 0, Coordinates.MAX_MAGNITUDE);
        double minIou = options.number(Option.MIN_IOU, 0, 0, 1);
        return new PairsQuery(
                shapes.get(),
                against.orNull(),
                options.choice(Option.BROAD_PHASE, BroadPhase.QUADTREE),
                clearance,
                minIou,
                options.choice(Option.DETAIL, clearance > 0 || minIou > 0 ? Detail.CONTACTS : Detail.PAIRS),
                options.layerPairs(layerPairs.orElse(LayerPairs.ALL)),
                options.tolerance(),
                options.choice(Option.TOUCHING, Touching.AUTO));
    }

    public static void write(JsonOut out, PairsQuery query, PairsAnswer answer) {
        out.number("count", answer.count());
        if (query.detail() != Detail.COUNT) {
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
        if (query.detail() == Detail.CONTACTS) {
            OverlapJson.contact(out, answer.contacts().get(i));
        }
        json.writeEndObject();
    }
}
