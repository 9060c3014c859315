package dev.hitbox.narrowphase.compound;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.PolygonOverlay;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Touching;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compound resolved into components that have no seams: polygons that share no area and no edge, and then its round
 * and thin parts as they are. Like a {@link PreparedShape}, it builds each structure when first asked for.
 */
public final class PreparedCompound {
    private final Compound shape;

    /**
     * The components in the parts' own frame, where turning has not yet rounded their seams apart. They are shared with
     * every other placement of the same parts.
     */
    private final AtomicReference<@Nullable List<Shape>> union;

    private @Nullable Components components;
    private @Nullable Components parts;

    public PreparedCompound(Compound shape) {
        this(shape, new AtomicReference<>());
    }

    private PreparedCompound(Compound shape, AtomicReference<@Nullable List<Shape>> union) {
        this.shape = shape;
        this.union = union;
    }

    public Compound shape() {
        return shape;
    }

    public PreparedCompound transformed(Transform by) {
        return new PreparedCompound(shape.transformed(by), union);
    }

    public Components components(Budget budget) {
        Components built = components;
        if (built == null) {
            List<Shape> local = union.get();
            if (local == null) {
                local = shape.isDisjoint() ? shape.parts() : resolve(shape.parts(), budget);
                union.set(local);
            }
            components = built = Components.of(shape.placed(local), budget);
        }
        return built;
    }

    /** The parts as they were sent, placed. */
    public Components parts(Budget budget) {
        Components built = parts;
        if (built == null) {
            parts = built = Components.of(shape.placedParts(), budget);
        }
        return built;
    }

    private static List<Shape> resolve(List<Shape> parts, Budget budget) {
        if (parts.size() <= 1) {
            return parts;
        }
        // A capsule's side may be flush with another part. Its straight middle joins the polygons to close that seam.
        List<Shape> middles = parts.stream()
                .filter(part -> part instanceof Capsule && part.radius() > 0)
                .map(PreparedCompound::middleOf)
                .filter(middle -> middle.area() > 0)
                .toList();
        List<Shape> filled = Stream.concat(parts.stream().filter(Shape::isFilled), middles.stream())
                .toList();
        var components = new ArrayList<>(united(filled, budget));
        components.removeAll(new HashSet<>(middles));
        parts.stream().filter(part -> !part.isFilled()).forEach(components::add);
        components.addAll(joints(parts));
        return List.copyOf(components);
    }

    /**
     * Shapes that meet at single points or not at all. Only those that meet another go to the overlay, which snaps within
     * rounding, so boxes that abut in decimals leave no crack. The others come back as they are.
     */
    private static List<Shape> united(List<Shape> filled, Budget budget) {
        if (filled.size() <= 1) {
            return filled;
        }
        Components shapes = Components.of(withRowsJoined(filled), budget);
        double snap = Tolerance.ROUNDING.at(Compound.of(filled).bounds().magnitude()) / 2;
        var narrowPhase = new NarrowPhase(Tolerance.of(snap), budget);
        var united = new ArrayList<Shape>();
        var meeting = new ArrayList<Shape>();
        for (PreparedShape one : shapes.list()) {
            boolean meets = shapes.anyNear(
                    one.bounds().grown(snap),
                    new Effort(budget),
                    i -> !shapes.get(i).equals(one) && narrowPhase.collides(one, shapes.get(i), Touching.INCLUDE));
            (meets ? meeting : united).add(one.shape());
        }
        united.addAll(new PolygonOverlay(snap, budget, crossings -> requireFit(crossings, budget)).union(meeting));
        // Whoever prepared the parts reserved for their vertices, but not for those that crossings add.
        long added =
                (long) Compound.of(united).vertexCount() - Compound.of(filled).vertexCount();
        budget.reserve(PreparedShape.BYTES_PER_VERTEX * Math.max(0, added));
        return united;
    }

    private static void requireFit(int crossings, Budget budget) {
        if (crossings > budget.limits().vertices()) {
            throw LimitException.work(
                    "The parts of a compound cross in more places than a shape may have vertices, %s (hitbox.limits.vertices). Send them as separate shapes.",
                    budget.limits().vertices());
        }
    }

    /** Joins the boxes of each row of tiles into one, which needs no overlay. */
    private static List<Shape> withRowsJoined(List<Shape> shapes) {
        var joined = new ArrayList<Shape>();
        shapes.stream()
                .filter(Aabb.class::isInstance)
                .map(Shape::bounds)
                .sorted(Comparator.comparingDouble(Bounds::minY)
                        .thenComparingDouble(Bounds::maxY)
                        .thenComparingDouble(Bounds::minX))
                .forEachOrdered(box -> {
                    Bounds row = joined.isEmpty()
                            ? null
                            : joined.get(joined.size() - 1).bounds();
                    if (row != null && row.minY() == box.minY() && row.maxY() == box.maxY() && row.intersects(box)) {
                        joined.set(joined.size() - 1, Aabb.of(row.union(box)));
                    } else {
                        joined.add(Aabb.of(box));
                    }
                });
        shapes.stream().filter(shape -> !(shape instanceof Aabb)).forEach(joined::add);
        return joined;
    }

    private static Shape middleOf(Shape capsule) {
        Vec from = capsule.vertices().get(0);
        Vec to = capsule.vertices().get(1);
        Vec aside = to.minus(from).unit().left().times(capsule.radius());
        return new Polygon(
                Points.of(List.of(from.minus(aside), to.minus(aside), to.plus(aside), from.plus(aside))), List.of());
    }

    /** A bend over each point where two lines end, so that a line through that point crosses them as it would one. */
    private static List<Shape> joints(List<Shape> parts) {
        var joints = new ArrayList<Shape>();
        var arms = new HashMap<Vec, Vec>();
        for (Shape part : parts) {
            List<Vec> chain = part.hasArea() ? List.of() : part.vertices().toList();
            for (int end = 0; end < chain.size() && chain.size() > 1; end += chain.size() - 1) {
                // Adding zero makes −0 and 0 one key.
                Vec joint = chain.get(end).plus(Vec.ZERO);
                Vec arm = chain.get(end == 0 ? 1 : end - 1);
                Vec earlier = arms.put(joint, arm);
                if (earlier != null) {
                    joints.add(new Polyline(Points.of(List.of(earlier, joint, arm))));
                }
            }
        }
        return joints;
    }
}
