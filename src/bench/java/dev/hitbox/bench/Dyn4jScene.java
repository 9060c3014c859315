package dev.hitbox.bench;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import java.util.List;
import java.util.stream.IntStream;
import org.dyn4j.collision.broadphase.AABBProducer;
import org.dyn4j.collision.broadphase.DynamicAABBTree;
import org.dyn4j.collision.broadphase.NullAABBExpansionMethod;
import org.dyn4j.collision.narrowphase.Gjk;
import org.dyn4j.collision.narrowphase.Raycast;
import org.dyn4j.collision.narrowphase.Sat;
import org.dyn4j.geometry.AABB;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.Ray;
import org.dyn4j.geometry.Transform;
import org.dyn4j.geometry.Vector2;

/** dyn4j's side of the races for pairs and rays: its dynamic tree, then its narrow phase. Making shapes is not timed. */
final class Dyn4jScene implements AABBProducer<Dyn4jScene.Item> {
    /** Compared by identity, as dyn4j's own bodies are. */
    static final class Item {
        private final int index;
        private final Convex convex;
        private final Transform transform = new Transform();

        private Item(int index, Shape shape) {
            this.index = index;
            this.convex = convex(shape);
            if (shape.radius() > 0) {
                Vec first = shape.vertices().get(0);
                Vec axis = shape.vertices().get(shape.vertices().size() - 1).minus(first);
                transform.rotate(Math.atan2(axis.y(), axis.x()));
                transform.translate(vector(first.plus(axis, 0.5)));
            }
        }
    }

    private final List<Item> items;

    Dyn4jScene(List<Shape> shapes) {
        items = IntStream.range(0, shapes.size())
                .mapToObj(i -> new Item(i, shapes.get(i)))
                .toList();
    }

    static Vector2 vector(Vec v) {
        return new Vector2(v.x(), v.y());
    }

    private static Convex convex(Shape shape) {
        if (shape.type() == ShapeType.CIRCLE) {
            return Geometry.createCircle(shape.radius());
        }
        if (shape.type() == ShapeType.CAPSULE) {
            double length =
                    shape.vertices().get(1).minus(shape.vertices().get(0)).length();
            return Geometry.createCapsule(length + 2 * shape.radius(), 2 * shape.radius());
        }
        return Geometry.createPolygon(
                shape.vertices().toList().stream().map(Dyn4jScene::vector).toArray(Vector2[]::new));
    }

    PairAnswer pairs() {
        var pairs = new PairList(Budget.standard());
        var sat = new Sat();
        index().detectIterator(true).forEachRemaining(pair -> {
            Item a = pair.getFirst();
            Item b = pair.getSecond();
            if (sat.detect(a.convex, a.transform, b.convex, b.transform)) {
                pairs.add(Pair.of(Math.min(a.index, b.index), Math.max(a.index, b.index)));
            }
        });
        return new PairAnswer(pairs);
    }

    /** Pairs of a ray and the first shape that it hits. */
    PairAnswer firstHits(List<Ray> rays, double length) {
        var hits = new PairList(Budget.standard());
        DynamicAABBTree<Item> tree = index();
        for (int i = 0; i < rays.size(); i++) {
            int first = firstHit(tree, rays.get(i), length);
            if (first >= 0) {
                hits.add(Pair.of(i, first));
            }
        }
        return new PairAnswer(hits);
    }

    private static int firstHit(DynamicAABBTree<Item> tree, Ray ray, double length) {
        var gjk = new Gjk();
        // At its default, a ray that passes a corner by less than 1e-4 hits it.
        gjk.setRaycastEpsilon(1e-14);
        var hit = new Raycast();
        int first = -1;
        for (var near = tree.raycastIterator(ray, length); near.hasNext(); ) {
            Item item = near.next();
            if (gjk.raycast(ray, length, item.convex, item.transform, hit) && hit.getDistance() < length) {
                length = hit.getDistance();
                first = item.index;
            }
        }
        return first;
    }

    private DynamicAABBTree<Item> index() {
        var tree = new DynamicAABBTree<Item>((a, b) -> a != b, this, new NullAABBExpansionMethod<>(), items.size());
        items.forEach(tree::add);
        return tree;
    }

    @Override
    public AABB compute(Item item) {
        return item.convex.createAABB(item.transform);
    }

    @Override
    public void compute(Item item, AABB result) {
        item.convex.computeAABB(item.transform, result);
    }
}
