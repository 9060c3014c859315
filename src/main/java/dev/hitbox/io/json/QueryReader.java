package dev.hitbox.io.json;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.OverlapQuery.ShapePair;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the geometry routes' requests. Options that a body holds are added to those of the query string. */
public record QueryReader(Options options, Budget budget, Warnings warnings) {

    public OverlapQuery overlap(InputFile body) {
        return read(body, request -> {
            var a = Slot.required("a", request::shape);
            var b = Slot.required("b", request::shape);
            request.fields(a, b);
            return overlap(List.of(new ShapePair(a.get(), b.get())));
        });
    }

    public OverlapQuery batch(InputFile body) {
        return read(body, request -> {
            var pairs = Questions.named("pairs", request, Questions::shapePair);
            request.fields(pairs);
            return overlap(pairs.get());
        });
    }

    private OverlapQuery overlap(List<ShapePair> pairs) {
        return new OverlapQuery(pairs, options.tolerance(), touching());
    }

    /** From an object, or from a bare list of shapes. */
    public PairsQuery pairs(InputFile body) {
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
        double clearance = options.number(Option.CLEARANCE, 0, 0, Coordinates.MAX_MAGNITUDE);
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
    public Scene scene(InputFile file) {
        return read(file, request -> {
            if (request.in().isList()) {
                return request.scene();
            }
            var shapes = Slot.required("shapes", request::scene);
            request.fields(shapes);
            return shapes.get();
        });
    }

    public RaycastQuery raycast(InputFile body) {
        return read(body, request -> {
            var shapes = Slot.required("shapes", request::scene);
            var rays = Questions.named("rays", request, Questions::ray);
            request.fields(shapes, rays);
            return new RaycastQuery(shapes.get(), rays.get(), options.flag(Option.ALL), options.tolerance());
        });
    }

    public NearestQuery nearest(InputFile body) {
        return read(body, request -> {
            var shapes = Slot.required("shapes", request::scene);
            var queries = Questions.named("queries", request, Questions::probe);
            request.fields(shapes, queries);
            return new NearestQuery(shapes.get(), queries.get(), options.tolerance());
        });
    }

    public MoveQuery move(InputFile body) {
        return read(body, request -> {
            var shapes = Slot.required("shapes", request::scene);
            var moves = Questions.named("moves", request, Questions::move);
            request.fields(shapes, moves);
            var response = options.choice(Option.RESPONSE, MoveQuery.Response.SLIDE);
            return new MoveQuery(shapes.get(), moves.get(), response, options.tolerance());
        });
    }

    private Touching touching() {
        return options.choice(Option.TOUCHING, Touching.AUTO);
    }

    private <T> T read(InputFile body, Function<JsonRequest, T> reader) {
        return JsonRequest.read(body, options, budget, warnings, reader);
    }
}
