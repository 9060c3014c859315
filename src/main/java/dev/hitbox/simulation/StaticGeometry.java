package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Shapes that never move. A body's queries see those that its layer and group meet. Threads may share one. */
public final class StaticGeometry {
    private final Scene shapes;
    private final LayerPairs layerPairs;
    private final SceneIndex index;
    private final PreparedShape[] prepared;

    public StaticGeometry(List<TaggedShape> list, LayerPairs layerPairs, Budget budget) {
        shapes = Scene.of(list, budget);
        this.layerPairs = layerPairs;
        index = new SceneIndex(shapes, Stream.of(Set.of()), Tolerance.ROUNDING, budget, new Warnings());
        budget.stopwatch().enter(Phase.STEP);
        prepared = shapes.derived(PreparedShape[].class, budget, this::prepare);
    }

    /** A scene keeps no object for a box or a circle, and a run meets the same ones in step after step. */
    private PreparedShape[] prepare(Budget budget) {
        var all = new PreparedShape[shapes.size()];
        for (int i = 0; i < all.length; i++) {
            budget.spend(16L * shapes.shape(i).vertexCount());
            budget.reserve(8 + (shapes.keepsPrepared(i) ? 0 : PreparedShape.bytes(shapes.shape(i))));
            all[i] = shapes.prepared(i);
        }
        return all;
    }

    public boolean isEmpty() {
        return prepared.length == 0;
    }

    public PreparedShape get(int shape) {
        return prepared[shape];
    }

    /** The indices, in order, of the shapes whose bounds meet a region, as a body with these tags sees them. */
    public List<Integer> overlapping(Tags body, Bounds region, Budget budget) {
        var found = new ArrayList<Integer>();
        index.view(Set.of(), body.group(), budget).overlapping(region, filtered(body, found::add));
        found.sort(null);
        return found;
    }

    /** Visits, roughly nearest first, the shapes whose bounds a moving box meets within a limit that may shrink. */
    public void along(
            Tags body, Bounds moving, Vec direction, DoubleSupplier limit, Budget budget, IntConsumer visitor) {
        index.view(Set.of(), body.group(), budget).along(moving, direction, limit, filtered(body, visitor));
    }

    /** Whether a point is in a shape, or on its outline. */
    public boolean contains(int shape, Vec point, Budget budget) {
        budget.spend(64);
        var probe = PreparedShape.of(new Point(point.x(), point.y()));
        return new NarrowPhase(Tolerance.ROUNDING, budget).relation(prepared[shape], probe) != Relation.SEPARATE;
    }

    private IntConsumer filtered(Tags body, IntConsumer visitor) {
        return shape -> {
            if (layerPairs.allowsAll() || layerPairs.allows(body.layerOrDefault(), shapes.layer(shape))) {
                visitor.accept(shape);
            }
        };
    }
}
