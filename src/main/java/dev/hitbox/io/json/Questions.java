package dev.hitbox.io.json;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.OverlapQuery.ShapePair;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.move.MoveQuery;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads the independent questions that a request lists: pairs of shapes, rays, probes or moves. */
final class Questions {
    private static final int BYTES_EACH = 160;
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    private final JsonRequest request;
    private final JsonIn in;

    private Questions(JsonRequest request) {
        this.request = request;
        this.in = request.in();
    }

    /** A required list of questions of one kind. */
    static <T> Slot<List<T>> named(String name, JsonRequest request, Function<Questions, T> kind) {
        var questions = new Questions(request);
        return Slot.required(name, () -> request.in().list(BYTES_EACH, () -> kind.apply(questions)));
    }

    ShapePair shapePair() {
        var a = Slot.required("a", request::shape);
        var b = Slot.required("b", request::shape);
        Slots.read(in, a, b);
        return new ShapePair(a.get(), b.get());
    }

    RaycastQuery.Ray ray() {
        var origin = Slot.required("origin", in::vector);
        var direction = Slot.required("direction", this::direction);
        var maxDistance = maxDistance();
        var layers = layers();
        Slots.read(in, origin, direction, maxDistance, layers);
        return new RaycastQuery.Ray(
                origin.get(), direction.get(), maxDistance.orElse(UNLIMITED), layers.orElse(Set.of()));
    }

    private Vec direction() {
        Vec direction = in.vector();
        if (direction.isZero()) {
            throw in.fault("The direction is (0, 0). Give one that points somewhere; it need not be of length 1.");
        }
        return direction;
    }

    NearestQuery.Probe probe() {
        var shape = Slot.required("shape", request::shape);
        var k = Slot.optional("k", () -> in.whole(1));
        var maxDistance = maxDistance();
        var layers = layers();
        Slots.read(in, shape, k, maxDistance, layers);
        return new NearestQuery.Probe(shape.get(), k.orElse(1), maxDistance.orElse(UNLIMITED), layers.orElse(Set.of()));
    }

    MoveQuery.Move move() {
        var shape = Slot.required("shape", this::mover);
        var delta = Slot.required("delta", in::vector);
        var layers = layers();
        Slots.read(in, shape, delta, layers);
        return new MoveQuery.Move(shape.get(), delta.get(), layers.orElse(Set.of()));
    }

    private TaggedShape mover() {
        TaggedShape mover = request.shape();
        if (!mover.shape().hasArea()) {
            throw in.fault("A mover must have area. To follow a point along a path, use /v1/raycast.");
        }
        if (!PreparedShape.of(mover.shape()).isNearlyConvex()) {
            throw in.fault("A mover must be convex and have no holes. Move its convex hull instead.");
        }
        return mover;
    }

    /** Any finite size is taken, since callers write "no limit" as their language's largest number. */
    private Slot<Double> maxDistance() {
        return Slot.optional("maxDistance", () -> in.number(0, Double.MAX_VALUE));
    }

    /** The layers that a question sees; empty for all. */
    private Slot<Set<String>> layers() {
        return Slot.optional("layers", () -> new LinkedHashSet<>(in.list(256, request::layer)));
    }
}
