package dev.hitbox.format.json;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.format.Document;
import dev.hitbox.format.Option;
import dev.hitbox.format.Options;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.TaggedShape;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;
import dev.hitbox.guard.Warnings;
import dev.hitbox.narrowphase.Collider;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.LayerPairs;
import dev.hitbox.query.MoveQuery;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.OverlapQuery.ShapePair;
import dev.hitbox.query.PairsQuery;
import dev.hitbox.query.PairsQuery.Detail;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.Scene;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the geometry routes' requests. Options that a body holds are added to those of the query string. */
public record QueryReader(Options options, Budget budget, Warnings warnings) {
    private static final int BYTES_PER_QUESTION = 160;
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    public OverlapQuery overlap(Document body) {
        return read(body, request -> {
            var a = Slot.required("a", request::shape);
            var b = Slot.required("b", request::shape);
            request.fields(a, b);
            return overlap(List.of(new ShapePair(a.get(), b.get())));
        });
    }

    public OverlapQuery batch(Document body) {
        return read(body, request -> {
            var pairs = questions("pairs", request, QueryReader::shapePair);
            request.fields(pairs);
            return overlap(pairs.get());
        });
    }

    private OverlapQuery overlap(List<ShapePair> pairs) {
        return new OverlapQuery(pairs, options.tolerance(), touching());
    }

    private static ShapePair shapePair(JsonRequest request) {
        var a = Slot.required("a", request::shape);
        var b = Slot.required("b", request::shape);
        request.in().object(a, b);
        return new ShapePair(a.get(), b.get());
    }

    /** From an object, or from a bare list of shapes. */
    public PairsQuery pairs(Document body) {
        return read(body, request -> {
            if (request.in().isList()) {
                return pairs(request.scene(), null);
            }
            var shapes = Slot.required("shapes", request::scene);
            var against = Slot.optional("against", request::scene);
            var layerPairs = request.layerPairs();
            request.fields(shapes, against, layerPairs);
            return pairs(shapes.get(), against.orNull(), layerPairs.orElse(LayerPairs.ALL));
        });
    }

    /** From scenes that came as files. */
    public PairsQuery pairs(Scene shapes, @Nullable Scene against) {
        return pairs(shapes, against, LayerPairs.ALL);
    }

    private PairsQuery pairs(Scene shapes, @Nullable Scene against, LayerPairs inBody) {
        double clearance = options.number(Option.CLEARANCE, 0, 0, Coordinates.LARGEST);
        double minIou = options.number(Option.MIN_IOU, 0, 0, 1);
        return new PairsQuery(
                shapes,
                against,
                options.choice(Option.BROAD_PHASE, BroadPhase.QUADTREE),
                clearance,
                minIou,
                options.choice(Option.DETAIL, clearance > 0 || minIou > 0 ? Detail.CONTACTS : Detail.PAIRS),
                options.layerPairs(inBody),
                options.tolerance(),
                touching());
    }

    /** A file of shapes: a bare list, or an object with {@code shapes}. */
    public Scene scene(Document file) {
        return read(file, request -> {
            if (request.in().isList()) {
                return request.scene();
            }
            var shapes = Slot.required("shapes", request::scene);
            request.fields(shapes);
            return shapes.get();
        });
    }

    public RaycastQuery raycast(Document body) {
        return read(body, request -> {
            var shapes = Slot.required("shapes", request::scene);
            var rays = questions("rays", request, QueryReader::ray);
            request.fields(shapes, rays);
            return new RaycastQuery(shapes.get(), rays.get(), options.flag(Option.ALL), options.tolerance());
        });
    }

    private static RaycastQuery.Ray ray(JsonRequest request) {
        JsonIn in = request.in();
        var origin = Slot.required("origin", in::vector);
        var direction = Slot.required("direction", () -> direction(in));
        var maxDistance = maxDistance(in);
        var layers = request.layers();
        in.object(origin, direction, maxDistance, layers);
        return new RaycastQuery.Ray(
                origin.get(), direction.get(), maxDistance.orElse(UNLIMITED), layers.orElse(Set.of()));
    }

    private static Vec direction(JsonIn in) {
        Vec direction = in.vector();
        if (direction.isZero()) {
            throw in.fault("The direction is (0, 0). Give one that points somewhere; it need not be of length 1.");
        }
        return direction;
    }

    public NearestQuery nearest(Document body) {
        return read(body, request -> {
            var shapes = Slot.required("shapes", request::scene);
            var queries = questions("queries", request, QueryReader::probe);
            request.fields(shapes, queries);
            return new NearestQuery(shapes.get(), queries.get(), options.tolerance());
        });
    }

    private static NearestQuery.Probe probe(JsonRequest request) {
        JsonIn in = request.in();
        var shape = Slot.required("shape", request::shape);
        var k = Slot.optional("k", () -> in.whole(1));
        var maxDistance = maxDistance(in);
        var layers = request.layers();
        in.object(shape, k, maxDistance, layers);
        return new NearestQuery.Probe(shape.get(), k.orElse(1), maxDistance.orElse(UNLIMITED), layers.orElse(Set.of()));
    }

    public MoveQuery move(Document body) {
        return read(body, request -> {
            var shapes = Slot.required("shapes", request::scene);
            var moves = questions("moves", request, QueryReader::move);
            request.fields(shapes, moves);
            var response = options.choice(Option.RESPONSE, MoveQuery.Response.SLIDE);
            return new MoveQuery(shapes.get(), moves.get(), response, options.tolerance());
        });
    }

    private static MoveQuery.Move move(JsonRequest request) {
        var shape = Slot.required("shape", () -> mover(request));
        var delta = Slot.required("delta", request.in()::vector);
        var layers = request.layers();
        request.in().object(shape, delta, layers);
        return new MoveQuery.Move(shape.get(), delta.get(), layers.orElse(Set.of()));
    }

    private static TaggedShape mover(JsonRequest request) {
        TaggedShape mover = request.shape();
        if (!mover.shape().hasArea()) {
            throw request.in().fault("A mover must have area. To follow a point along a path, use /v1/raycast.");
        }
        if (!Collider.of(mover.shape()).isNearlyConvex()) {
            throw request.in().fault("A mover must be convex and have no holes. Move its convex hull instead.");
        }
        return mover;
    }

    /** Any finite size is taken, since callers write "no limit" as their language's largest number. */
    private static Slot<Double> maxDistance(JsonIn in) {
        return Slot.optional("maxDistance", () -> in.number(0, Double.MAX_VALUE));
    }

    private static <T> Slot<List<T>> questions(String name, JsonRequest request, Function<JsonRequest, T> reader) {
        return Slot.required(name, () -> request.in().list(BYTES_PER_QUESTION, () -> reader.apply(request)));
    }

    private Touching touching() {
        return options.choice(Option.TOUCHING, Touching.AUTO);
    }

    private <T> T read(Document body, Function<JsonRequest, T> reader) {
        return JsonRequest.read(body, options, budget, warnings, reader);
    }
}
