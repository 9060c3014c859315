package dev.hitbox.service;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import java.util.List;
import org.springframework.stereotype.Service;

/** Answers collision queries. It keeps nothing between them, so any replica gives the same answer. */
@Service
public final class GeometryService {
    public List<Contact> overlap(OverlapQuery query, RequestContext context) {
        return query.answer(context.budget());
    }

    public PairsAnswer pairs(PairsQuery query, RequestContext context) {
        return query.answer(context.budget(), context.warnings());
    }

    public Suppression suppress(SuppressQuery query, RequestContext context) {
        return query.answer(context.budget(), context.warnings());
    }

    public SeparateQuery.Answer separate(SeparateQuery query, RequestContext context) {
        return query.answer(context.budget(), context.warnings());
    }

    public List<List<RaycastQuery.Hit>> raycast(RaycastQuery query, RequestContext context) {
        return query.answer(context.budget(), context.warnings());
    }

    public List<List<NearestQuery.Hit>> nearest(NearestQuery query, RequestContext context) {
        return query.answer(context.budget(), context.warnings());
    }

    public List<Conflict> paths(PathsQuery query, RequestContext context) {
        return query.answer(context.budget(), context.warnings());
    }

    public List<MoveQuery.Result> move(MoveQuery query, RequestContext context) {
        return query.answer(context.budget(), context.warnings());
    }
}
