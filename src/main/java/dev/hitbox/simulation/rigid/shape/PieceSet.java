package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.scene.GroupIndex;
import dev.hitbox.scene.Scene;
import dev.hitbox.simulation.result.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pieces with consecutive ids that move as one: a body's, or all the obstacles'. Threads may share one. */
public final class PieceSet {
    private final List<Piece> pieces;
    private final double tolerance;
    private final @Nullable GroupIndex<Tree> trees;
    private final AtomicReferenceArray<List<Piece>> neighbours;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Tree(Bvh bvh, int[] rows) {}

    /** What depends on the pieces alone, and so serves every request that names their scene. */
    private record Index(List<Piece> pieces, @Nullable GroupIndex<Tree> trees) {
        static Index of(List<Piece> pieces, Budget budget) {
            if (pieces.size() < 2) {
                return new Index(pieces, null);
            }
            Boxes boxes = Boxes.of(pieces, Piece::bounds);
            return new Index(
                    pieces,
                    new GroupIndex<>(
                            IntStream.range(0, pieces.size()).toArray(),
                            row -> pieces.get(row).owner().kind() == Event.Kind.BODY
                                    ? null
                                    : pieces.get(row).owner().tags().group(),
                            rows -> new Tree(Bvh.of(boxes, rows.length, k -> rows[k], budget), rows),
                            budget));
        }
    }

    PieceSet(List<Piece> pieces, double tolerance, Budget budget) {
        this(Index.of(pieces, budget), tolerance);
    }

    private PieceSet(Index index, double tolerance) {
        this.tolerance = tolerance;
        pieces = index.pieces;
        trees = index.trees;
        neighbours = new AtomicReferenceArray<>(pieces.size());
    }

    /** The obstacles' pieces, whose ids follow the walls'. Those within {@code tolerance} of each other are flush. */
    public static PieceSet ofObstacles(List<TaggedShape> obstacles, double tolerance, Budget budget) {
        Index index =
                Scene.of(obstacles, budget).derived(Index.class, budget, own -> Index.of(cut(obstacles, own), own));
        budget.reserve(4L * index.pieces.size());
        return new PieceSet(index, tolerance);
    }

    private static List<Piece> cut(List<TaggedShape> obstacles, Budget budget) {
        var pieces = new ArrayList<Piece>();
        for (int i = 0; i < obstacles.size(); i++) {
            TaggedShape obstacle = obstacles.get(i);
            var owner = new Piece.Owner(Event.Kind.OBSTACLE, i, obstacle.tags());
            for (Convex convex : ConvexDecomposition.of(obstacle.shape(), budget)) {
                pieces.add(Piece.of(Piece.WALLS + pieces.size(), owner, convex));
            }
        }
        return pieces;
    }

    /** The four walls of an enclosure, or none. */
    public static List<Piece> walls(@Nullable Bounds inside) {
        return inside == null
                ? List.of()
                : IntStream.range(0, Piece.WALLS)
                        .mapToObj(index -> Piece.wall(index, inside))
                        .toList();
    }

    public List<Piece> pieces() {
        return pieces;
    }

    /** The widest gap between two pieces that counts as none. */
    public double tolerance() {
        return tolerance;
    }

    /** Visits the pieces whose bounds meet a region. It may leave out those that this group does not meet. */
    public void overlapping(Bounds region, @Nullable String group, Budget budget, Consumer<Piece> visitor) {
        if (trees != null) {
            for (Tree tree : trees.seenBy(group)) {
                tree.bvh.overlapping(region, budget, k -> visitor.accept(pieces.get(tree.rows[k])));
            }
        } else if (!pieces.isEmpty() && pieces.get(0).bounds().intersects(region)) {
            visitor.accept(pieces.get(0));
        }
    }

    /** The other pieces that may touch one of these. They are found when first asked for. */
    public List<Piece> neighbours(Piece piece, Budget budget) {
        int index = piece.id() - pieces.get(0).id();
        List<Piece> known = neighbours.get(index);
        if (known == null) {
            var found = new ArrayList<Piece>();
            overlapping(
                    piece.bounds().grown(4 * tolerance), piece.owner().tags().group(), budget, found::add);
            found.removeIf(other -> other.id() == piece.id());
            budget.reserve(32 + 4L * found.size());
            known = List.copyOf(found);
            neighbours.set(index, known);
        }
        return known;
    }
}
