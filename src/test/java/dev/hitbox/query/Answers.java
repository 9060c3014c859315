package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.nearest.NearestQuery;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.scene.Scene;
import dev.hitbox.service.GeometryService;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs queries through the service. */
public final class Answers {
    private static final GeometryService SERVICE = new GeometryService();

    private Answers() {}

    public static PairsAnswer of(PairsQuery query, Budget budget, Warnings warnings) {
        return SERVICE.pairs(query, new RequestContext(budget, warnings));
    }

    public static Suppression of(SuppressQuery query, Budget budget, Warnings warnings) {
        return SERVICE.suppress(query, new RequestContext(budget, warnings));
    }

    public static SeparateQuery.Answer of(SeparateQuery query, Budget budget, Warnings warnings) {
        return SERVICE.separate(query, new RequestContext(budget, warnings));
    }

    public static List<List<RaycastQuery.Hit>> of(RaycastQuery query, Budget budget, Warnings warnings) {
        return SERVICE.raycast(query, new RequestContext(budget, warnings));
    }

    /** A query of {@code /v1/nearest}, with its shape. */
    public record Probe(TaggedShape shape, int k, double maxDistance, Set<String> layers) {}

    public static List<List<NearestAnswer.Hit>> nearest(
            Scene shapes, List<Probe> probes, Budget budget, Warnings warnings) {
        var query = new NearestQuery(
                shapes,
                Scenes.tagged(probes.stream().map(Probe::shape).toList()),
                probes.stream()
                        .map(probe -> new NearestQuery.Probe(probe.k, probe.maxDistance, probe.layers))
                        .toList(),
                Tolerance.ROUNDING,
                NearestQuery.GAP);
        NearestAnswer answer = SERVICE.nearest(query, new RequestContext(budget, warnings));
        return IntStream.range(0, probes.size()).mapToObj(answer::hits).toList();
    }

    public static List<MoveQuery.Result> of(MoveQuery query, Budget budget, Warnings warnings) {
        return SERVICE.move(query, new RequestContext(budget, warnings));
    }

    public static List<Conflict> of(PathsQuery query, Budget budget, Warnings warnings) {
        return SERVICE.paths(query, new RequestContext(budget, warnings)).conflicts();
    }
}
