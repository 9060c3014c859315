package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.Warnings;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.service.GeometryService;
import java.util.List;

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

    public static List<List<NearestQuery.Hit>> of(NearestQuery query, Budget budget, Warnings warnings) {
        return SERVICE.nearest(query, new RequestContext(budget, warnings));
    }

    public static List<MoveQuery.Result> of(MoveQuery query, Budget budget, Warnings warnings) {
        return SERVICE.move(query, new RequestContext(budget, warnings));
    }

    public static List<Conflict> of(PathsQuery query, Budget budget, Warnings warnings) {
        return SERVICE.paths(query, new RequestContext(budget, warnings)).conflicts();
    }
}
