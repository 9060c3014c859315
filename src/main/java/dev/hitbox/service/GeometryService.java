package dev.hitbox.service;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.geodesic.GeodesicMeasure;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.OverlapQuery.ShapePair;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.ParallelQueries.HitCount;
import dev.hitbox.query.RaySearch;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.move.MoveSolver;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.nearest.NearestQuery;
import dev.hitbox.query.nearest.NearestQuery.Probe;
import dev.hitbox.query.nearest.NearestSearch;
import dev.hitbox.query.pairs.Field;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsAnswer.Overlay;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsRun;
import dev.hitbox.query.pairs.ScoreOrder;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.Schedule;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.separate.SeparateRun;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/**
 * Runs the geometry queries: it has the scene indexed, shares the work between cores, and puts the answer together.
 * Working memory is given back before the answer is written. Nothing is kept between requests.
 */
@Service
public final class GeometryService {
    /** In a picture, the contacts of more pairs than this would hide the shapes. */
    private static final int MAX_DRAWN_CONTACTS = 30;

    public List<Contact> overlap(OverlapQuery query, RequestContext context) {
        Budget budget = context.budget();
        budget.stopwatch().enter(Phase.NARROW);
        budget.requireAnswerFits(query.pairs().size(), "contacts", "Send fewer pairs.");
        budget.reserve((long) Contact.BYTES * query.pairs().size());
        return answerEach(query.pairs(), budget, (pair, own) -> contact(query, pair, own));
    }

    private static Contact contact(OverlapQuery query, ShapePair pair, Budget budget) {
        Shape a = pair.a().shape();
        Shape b = pair.b().shape();
        try (var held = budget.hold(PreparedShape.bytes(a) + PreparedShape.bytes(b))) {
            Contact contact = GeodesicMeasure.of(query.coordinates(), query.tolerance(), budget)
                    .contact(PreparedShape.of(a), PreparedShape.of(b), query.touching());
            return Groups.meet(pair.a().tags().group(), pair.b().tags().group()) ? contact : contact.withoutCollision();
        }
    }

    public PairsAnswer pairs(PairsQuery query, RequestContext context) {
        context.budget().stopwatch().enter(Phase.BROAD);
        return new PairsRun(query, context.budget()).answer(context.warnings());
    }

    /** The answer to the query's {@linkplain PairsQuery#listing listing}, with what only a picture shows. */
    public PairsAnswer pairsToDraw(PairsQuery query, boolean withCells, RequestContext context) {
        PairsQuery listing = query.listing();
        PairsAnswer answer = pairs(listing, context);
        boolean aboutArea = !listing.output().fields().isEmpty() || answer.unmatched() != null;
        List<ShapePair> drawn = IntStream.range(
                        0,
                        answer.count() > MAX_DRAWN_CONTACTS || aboutArea
                                ? 0
                                : answer.pairs().size())
                .mapToLong(answer.pairs()::get)
                .mapToObj(pair -> new ShapePair(
                        query.shapes().get(Pair.first(pair)), query.second().get(Pair.second(pair))))
                .toList();
        return answer.with(new Overlay(
                withCells ? new PairsRun(query, context.budget()).cells() : List.of(),
                overlap(
                        new OverlapQuery(
                                drawn,
                                query.criteria().tolerance(),
                                query.criteria().touching(),
                                query.shapes().coordinates()),
                        context)));
    }

    /** With the geometry of each row. */
    public PairsAnswer pairsToMap(PairsQuery query, RequestContext context) {
        return pairs(query.withGeometry(), context);
    }

    public Suppression suppress(SuppressQuery query, RequestContext context) {
        Scene shapes = query.shapes();
        context.budget().stopwatch().enter(Phase.NARROW);
        query.layerPairs().warnOfUnused(shapes.layerNames(), context.warnings());
        Groups.warnIfMixed("shapes", shapes, context.warnings());
        ScoreOrder.warnOfMissingScores(shapes, context.warnings());
        var result = new Suppression(query, context.budget());
        return context.budget().scoped(budget -> {
            int[][] groups = shapes.groups().rowsByCode(budget);
            Parallel.forRanges(
                    budget,
                    groups.length,
                    Groups.perTask(groups.length, shapes.size()),
                    own -> (from, to) -> IntStream.range(from, to)
                            .forEach(group -> own.scoped(scope -> result.decide(groups[group], scope))));
            return result;
        });
    }

    public SeparateQuery.Answer separate(SeparateQuery query, RequestContext context) {
        SceneIndex index = index(query.obstacles(), Stream.of(Set.of()), Integer.MAX_VALUE, query.tolerance(), context);
        SeparateQuery.Answer answer =
                context.budget().scoped(own -> new SeparateRun(query, index, own, context.warnings()).answer());
        context.budget().reserve(answer.bytes());
        return answer;
    }

    public List<List<RaycastQuery.Hit>> raycast(RaycastQuery query, RequestContext context) {
        int most = query.all() ? Integer.MAX_VALUE : 1;
        // A second copy of a shape still makes a seam with the first.
        SceneIndex index = index(
                query.shapes(), query.rays().stream().map(Ray::layers), Math.max(most, 2), query.tolerance(), context);
        var count = new HitCount("Cast fewer rays, give them a maxDistance, or leave out all.");
        var search = new RaySearch(query.shapes(), index, most, query.tolerance(), count);
        var hits = answerEach(query.rays(), context.budget(), search::hits);
        context.budget().reserve(count.bytes());
        return hits;
    }

    public NearestAnswer nearest(NearestQuery query, RequestContext context) {
        int most = query.probes().stream().mapToInt(Probe::k).max().orElse(1);
        SceneIndex index =
                index(query.shapes(), query.probes().stream().map(Probe::layers), most, query.tolerance(), context);
        return new NearestSearch(query, index).answer(context.budget());
    }

    /** With the gap to each hit, whatever the query's fields. */
    public NearestAnswer nearestToDraw(NearestQuery query, RequestContext context) {
        return nearest(query.with(NearestQuery.GAP), context);
    }

    /** With the geometry of each hit. */
    public NearestAnswer nearestToMap(NearestQuery query, RequestContext context) {
        return nearest(query.with(Field.withGeometry(query.fields())), context);
    }

    public List<MoveQuery.Result> move(MoveQuery query, RequestContext context) {
        SceneIndex index = index(query.shapes(), query.layerSets(), Integer.MAX_VALUE, query.tolerance(), context);
        var count = new HitCount("Send fewer moves.");
        List<MoveQuery.Result> results = answerEach(query.moves(), context.budget(), (move, own) -> {
            MoveQuery.Result result = own.scoped(scope -> {
                scope.reserve(PreparedShape.bytes(move.shape().shape()));
                return new MoveSolver(query, move, index, scope).solve();
            });
            own.reserve(result.bytes());
            count.add(result.hitCount(), own);
            return result;
        });
        context.budget()
                .reserve(count.bytes()
                        + results.stream().mapToLong(MoveQuery.Result::bytes).sum());
        return results;
    }

    public PathsQuery.Answer paths(PathsQuery query, RequestContext context) {
        Budget budget = context.budget();
        query.layerPairs().warnOfUnused(query.layerNames(), context.warnings());
        // The scene keeps its index, so that is claimed outside the search's scope.
        SceneIndex index =
                index(query.obstacles(), Stream.of(Set.of()), Integer.MAX_VALUE, Tolerance.ROUNDING, context);
        PathsQuery.Answer answer = budget.scoped(own -> new Schedule(query, index, own).answer());
        budget.reserve(answer.bytes());
        return answer;
    }

    private static SceneIndex index(
            Scene scene, Stream<Set<String>> views, int copies, Tolerance tolerance, RequestContext context) {
        return new SceneIndex(scene, views, copies, tolerance, context.budget(), context.warnings());
    }

    /** Answers independent questions on idle cores, in a scope: the caller claims what the answers hold. */
    private static <Q, R> List<R> answerEach(List<Q> questions, Budget budget, BiFunction<Q, Budget, R> answer) {
        budget.reserve(8L * questions.size());
        return budget.scoped(scope ->
                ParallelQueries.answerAll(questions.size(), scope, (i, own) -> answer.apply(questions.get(i), own)));
    }
}
