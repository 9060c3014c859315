package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.JsonTableWriter;
import dev.hitbox.query.pairs.PairField;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import dev.hitbox.value.Names;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The request and answer of {@code /v1/pairs}. */
public final class PairsJson {

    private PairsJson() {}

    public static PairsQuery read(JsonRequest request) {
        var shapes = request.scene("shapes", Keep.OUTLINES);
        var against = request.scene("against", Keep.OUTLINES).optional();
        request.fields(shapes, against);
        PairsQuery query = PairsQuery.of(shapes.get(), against.orNull(), request.options());
        if (!request.isLonLat(measureOf(query), query.shapes(), query.second())) {
            return query;
        }
        Scene first = request.lonLat("shapes", query.shapes());
        Scene second = query.against() == null ? null : request.lonLat("against", query.second());
        return PairsQuery.of(first, second, request.options());
    }

    /** The first length or area that a query takes or gives, if any. */
    private static @Nullable String measureOf(PairsQuery query) {
        if (query.criteria().clearance() > 0 || query.criteria().minArea() > 0) {
            return query.criteria().clearance() > 0 ? "clearance" : "minArea";
        }
        return Stream.of(PairField.DISTANCE, PairField.DEPTH, PairField.AREA, PairField.BOUNDS_OVERLAP)
                .filter(query.output().fields()::contains)
                .map(field -> "the field " + field.label())
                .findFirst()
                .orElse(null);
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
