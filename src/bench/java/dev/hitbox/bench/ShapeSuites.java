package dev.hitbox.bench;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.RaycastQuery.Hit;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.service.GeometryService;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Broad and narrow phase together, on shapes of mixed types, beside dyn4j. Filling the scene is timed on our side. */
final class ShapeSuites {
    private static final int SHAPES = 100_000;
    private static final int RAYS = 10_000;
    private static final double RAY_LENGTH = 20;

    private ShapeSuites() {}

    static Suite pairs() {
        return new Suite(
                "types",
                "All colliding pairs among shapes of mixed types, on one thread.",
                List.of(new Suite.Row("100,000 shapes", ShapeSuites::pairContenders)));
    }

    static Suite rays() {
        return new Suite(
                "rays",
                "Index the shapes and find each ray's first hit within 20 units, on one thread.",
                List.of(new Suite.Row("10,000 rays, 100,000 shapes", ShapeSuites::rayContenders)));
    }

    private static List<Contender> pairContenders() {
        List<Shape> shapes = new MixedShapes(SHAPES).shapes(SHAPES);
        var dyn4j = new Dyn4jScene(shapes);
        return List.of(
                new Contender("Hitbox", Role.SUBJECT, cutoff -> pairs(shapes)),
                new Contender("dyn4j", Role.PEER, cutoff -> dyn4j.pairs()));
    }

    private static PairAnswer pairs(List<Shape> shapes) {
        Budget budget = Budget.standard();
        var query = new PairsQuery(
                MixedShapes.scene(shapes, budget),
                null,
                BroadPhase.QUADTREE,
                LayerPairs.ALL,
                PairsQuery.Criteria.COLLIDING,
                PairsQuery.Match.ALL,
                PairsQuery.Output.of(PairsQuery.Detail.PAIRS));
        return new PairAnswer(new GeometryService()
                .pairs(query, new RequestContext(budget, new Warnings()))
                .pairs());
    }

    private static List<Contender> rayContenders() {
        var random = new MixedShapes(SHAPES);
        List<Shape> shapes = random.shapes(SHAPES);
        List<Ray> rays = startingOutside(
                shapes,
                Stream.generate(() -> new Ray(random.place(), random.direction(), RAY_LENGTH, Set.of(), null))
                        .limit(2 * RAYS)
                        .toList());
        var dyn4j = new Dyn4jScene(shapes);
        List<org.dyn4j.geometry.Ray> theirs = rays.stream()
                .map(ray ->
                        new org.dyn4j.geometry.Ray(Dyn4jScene.vector(ray.origin()), Dyn4jScene.vector(ray.direction())))
                .toList();
        return List.of(
                new Contender("Hitbox", Role.SUBJECT, cutoff -> firstHits(cast(shapes, rays))),
                new Contender("dyn4j", Role.PEER, cutoff -> dyn4j.firstHits(theirs, RAY_LENGTH)));
    }

    /** dyn4j does not see the shape that a ray starts in. */
    private static List<Ray> startingOutside(List<Shape> shapes, List<Ray> rays) {
        List<List<Hit>> hits = cast(shapes, rays);
        return IntStream.range(0, rays.size())
                .filter(i -> hits.get(i).stream().noneMatch(hit -> hit.where().inside()))
                .limit(RAYS)
                .mapToObj(rays::get)
                .toList();
    }

    private static List<List<Hit>> cast(List<Shape> shapes, List<Ray> rays) {
        Budget budget = Budget.standard();
        return new GeometryService()
                .raycast(
                        new RaycastQuery(MixedShapes.scene(shapes, budget), rays, false, Tolerance.ROUNDING),
                        new RequestContext(budget, new Warnings()));
    }

    private static PairAnswer firstHits(List<List<Hit>> results) {
        var pairs = new PairList(Budget.standard());
        for (int ray = 0; ray < results.size(); ray++) {
            for (Hit hit : results.get(ray)) {
                pairs.add(Pair.of(ray, hit.index()));
            }
        }
        return new PairAnswer(pairs);
    }
}
