package dev.hitbox.simulation.rigid;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.simulation.rigid.shape.Hull;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A bounding volume hierarchy over the fat boxes of the bodies' fixtures. A box that changes is refitted in place, and
 * the tree is built anew once all have changed a few times. Nodes lie in preorder, so a search needs no stack.
 */
final class FixtureTree {
    private static final int REFITS_PER_BUILD = 6;

    /** Stands for the body of a node whose fixtures have several, and for no group. It sorts before all groups. */
    private static final int ANY = -1;

    private final RigidWorld world;
    private final int firstId;

    /** By fixture. */
    private final int[] groupOf;

    private final int[] leafOf;

    /** By node: its box; the node after its subtree; its parent; its fixture, if it is a leaf; its body; its groups. */
    private final double[] boxes;

    private final int[] after;
    private final int[] parent;
    private final int[] fixtureAt;
    private final int[] body;
    private final int[] firstGroup;
    private final int[] lastGroup;

    private int nodes;
    private long refitsLeft;

    FixtureTree(RigidWorld world) {
        this.world = world;
        int count = world.fixtures.size();
        firstId = count == 0 ? 0 : world.fixtures.get(0).id;
        var codes = new HashMap<String, Integer>();
        groupOf = world.fixtures.stream()
                .map(fixture -> fixture.piece.owner().tags().group())
                .mapToInt(name -> name == null ? ANY : codes.computeIfAbsent(name, unused -> codes.size()))
                .toArray();
        leafOf = new int[count];
        boxes = new double[8 * count];
        after = new int[2 * count];
        parent = new int[2 * count];
        fixtureAt = new int[2 * count];
        body = new int[2 * count];
        firstGroup = new int[2 * count];
        lastGroup = new int[2 * count];
        var buffer = new Hull();
        rebuild(fixture -> fixture.covered(fixture.coreBounds(0, 0, 0, buffer), 0, 0, 0, 0));
    }

    void rebuildIfWorn() {
        if (refitsLeft < 0) {
            rebuild(Fixture::fat);
        }
    }

    /** Takes a fixture's new fat box. */
    void refit(Fixture fixture) {
        refitsLeft--;
        int node = leafOf[fixture.id - firstId];
        setBox(node, fixture.fat());
        while (node > 0 && fit(parent[node])) {
            node = parent[node];
        }
    }

    /** Visits the fixtures that one meets, and whose fat boxes reach into a region but not into one that is known. */
    void search(Fixture own, Bounds region, @Nullable Bounds known, Consumer<Fixture> visitor) {
        int ownGroup = groupOf[own.id - firstId];
        int visited = 0;
        for (int node = 0; node < nodes; visited++) {
            if (!overlaps(node, region)
                    || body[node] == own.body.index
                    || (ownGroup != ANY
                            && firstGroup[node] != ANY
                            && (ownGroup < firstGroup[node] || ownGroup > lastGroup[node]))) {
                node = after[node];
                continue;
            }
            if (after[node] == node + 1
                    && (known == null || !overlaps(node, known))
                    && world.meet(own, world.fixtures.get(fixtureAt[node]))) {
                visitor.accept(world.fixtures.get(fixtureAt[node]));
            }
            node++;
        }
        world.budget.spend(2L * visited);
    }

    @SuppressWarnings("ShortCircuitBoolean") // One branch in place of four that are hard to predict.
    private boolean overlaps(int node, Bounds region) {
        return (boxes[4 * node] <= region.maxX())
                & (boxes[4 * node + 1] <= region.maxY())
                & (boxes[4 * node + 2] >= region.minX())
                & (boxes[4 * node + 3] >= region.minY());
    }

    /** Orders the fixtures by group, and within a group as a median split does. */
    private void rebuild(Function<Fixture, Bounds> boxOf) {
        List<Fixture> live =
                world.fixtures.stream().filter(fixture -> !fixture.body.removed).toList();
        int[] spatial = Bvh.spatialOrder(Boxes.of(live, boxOf), world.budget);
        long[] order = new long[live.size()];
        IntUnaryOperator fixtureOfRank = rank -> live.get(spatial[rank]).id - firstId;
        Arrays.setAll(order, rank -> Pair.of(groupOf[fixtureOfRank.applyAsInt(rank)] + 1, rank));
        Arrays.sort(order);
        nodes = 0;
        if (order.length > 0) {
            build(k -> fixtureOfRank.applyAsInt(Pair.second(order[k])), 0, order.length, 0);
        }
        refitsLeft = (long) REFITS_PER_BUILD * live.size();
    }

    private int build(IntUnaryOperator order, int from, int to, int above) {
        int node = nodes++;
        parent[node] = above;
        if (to - from == 1) {
            int index = order.applyAsInt(from);
            fixtureAt[node] = index;
            leafOf[index] = node;
            body[node] = world.fixtures.get(index).body.index;
            firstGroup[node] = lastGroup[node] = groupOf[index];
            setBox(node, world.fixtures.get(index).fat());
        } else {
            int left = build(order, from, (from + to) >>> 1, node);
            int right = build(order, (from + to) >>> 1, to, node);
            body[node] = body[left] == body[right] ? body[left] : ANY;
            firstGroup[node] = firstGroup[left];
            lastGroup[node] = lastGroup[right];
            fit(node);
        }
        after[node] = nodes;
        return node;
    }

    private void setBox(int node, Bounds box) {
        boxes[4 * node] = box.minX();
        boxes[4 * node + 1] = box.minY();
        boxes[4 * node + 2] = box.maxX();
        boxes[4 * node + 3] = box.maxY();
    }

    /** Makes a node's box that of its children, and returns whether it changed. */
    private boolean fit(int node) {
        boolean changed = false;
        for (int k = 0; k < 4; k++) {
            double left = boxes[4 * (node + 1) + k];
            double right = boxes[4 * after[node + 1] + k];
            double side = k < 2 ? Math.min(left, right) : Math.max(left, right);
            changed |= side != boxes[4 * node + k];
            boxes[4 * node + k] = side;
        }
        return changed;
    }
}
