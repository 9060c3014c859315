package dev.hitbox.io.json.route;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.JsonTableWriter;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.value.Names;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.pairs.PairField;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.scene.LayerPairs;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The request and answer of {@code /v1/pairs}. */
public final class PairsJson {
    public static final RequestReader<PairsQuery> READER = JsonRequest.reader(PairsJson::read)
            .withOptions(
                    Option.BROAD_PHASE,
                    Option.CLEARANCE,
                    Option.MIN_IOU,
                    Option.MIN_AREA,
                    Option.MATCH,
                    Option.DETAIL,
                    Option.FIELDS,
                    Option.LAYER_PAIRS,
                    Option.TOLERANCE,
                    Option.TOUCHING,
                    Option.Y_AXIS,
                    Option.CELLS)
            .withFiles("shapes", "against")
            .withBodyAs("shapes");

    private static final Names<PairField> FIELDS =
            Names.of(List.of(PairField.values()), field -> List.of(field.label()));

    private PairsJson() {}

    private static PairsQuery read(JsonRequest request) {
        var shapes = request.scene("shapes");
        var against = request.scene("against").optional();
        var layerPairs = LayerJson.pairs(request);
        request.fields(shapes, against, layerPairs);
        Options options = request.options();
        Criteria criteria = criteria(options);
        Match match = options.choice(Option.MATCH, Match.ALL);
        if (match == Match.GREEDY && against.orNull() == null) {
            throw InvalidInputException.at(
                    "/match",
                    "match=greedy matches shapes to a second list, so give against. To drop the duplicates within one list, use /v1/suppress.");
        }
        return new PairsQuery(
                shapes.get(),
                against.orNull(),
                options.choice(Option.BROAD_PHASE, BroadPhase.QUADTREE),
                options.layerPairs(layerPairs.orElse(LayerPairs.ALL)),
                criteria,
                match,
                output(options, criteria, match));
    }

    private static Criteria criteria(Options options) {
        return new Criteria(
                options.nonNegative(Option.CLEARANCE, 0),
                options.number(Option.MIN_IOU, 0, 0, 1),
                options.number(Option.MIN_AREA, 0, 0, Coordinates.MAX_MAGNITUDE * Coordinates.MAX_MAGNITUDE),
                options.tolerance(),
                options.choice(Option.TOUCHING, Touching.AUTO));
    }

    private static Output output(Options options, Criteria criteria, Match match) {
        if (options.has(Option.FIELDS) && options.has(Option.DETAIL)) {
            throw InvalidInputException.at(
                    "/fields", "fields and detail both say what the answer holds. Give only one.");
        }
        if (options.has(Option.FIELDS) || (match == Match.GREEDY && !options.has(Option.DETAIL))) {
            return new Output(Detail.PAIRS, options.parsed(Option.FIELDS, List.of(PairField.IOU), PairsJson::fields));
        }
        boolean measures = criteria.clearance() > 0 || criteria.minIou() > 0;
        return Output.of(options.choice(Option.DETAIL, measures ? Detail.CONTACTS : Detail.PAIRS));
    }

    /** The positions and ids are always there, so naming them changes nothing. */
    private static List<PairField> fields(String names) {
        return Stream.of(names.split(","))
                .filter(name -> !Set.of("", "a", "b", "ida", "idb").contains(Names.fold(name)))
                .map(name -> FIELDS.require(name.strip(), "field"))
                .distinct()
                .toList();
    }

    public static void write(JsonOut out, PairsQuery query, PairsAnswer answer) {
        out.number("count", answer.count());
        Detail detail = query.output().detail();
        if (detail != Detail.COUNT) {
            JsonTableWriter.write(out, detail == Detail.SHAPES ? "shapes" : "pairs", answer.table());
        }
        PairsAnswer.Unmatched unmatched = answer.unmatched();
        if (unmatched != null) {
            out.indices("unmatchedA", unmatched.a().stream());
            out.indices("unmatchedB", unmatched.b().stream());
            if (unmatched.ignoredA() != null) {
                out.indices("ignoredA", unmatched.ignoredA().stream());
            }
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
}
