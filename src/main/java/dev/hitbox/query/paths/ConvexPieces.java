package dev.hitbox.query.paths;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A shape as convex pieces, in its own frame: each convex part whole unless it is huge, and any other edge by edge. The
 * pieces hold all of the outline, but not the interior of a part that is taken by its edges. Immutable.
 */
final class ConvexPieces {
    private static final int BYTES_PER_PIECE = 128;

    /** Every pair of edges would need a search of its own, so a hull pays as if its partner had this many vertices. */
    private static final int PARTNER_VERTICES = 64;

    private final PreparedShape shape;
    private final List<Convex> pieces = new ArrayList<>(1);
    private final List<PreparedShape> interiors = new ArrayList<>(0);
    private final List<Vec> vertexOfEachPart = new ArrayList<>(1);
    private final Set<Convex> thin = new HashSet<>();
    private final @Nullable Bvh tree;

    /** Reserves the memory of a shape of several pieces; one of a single piece is cheap enough to build for each use. */
    ConvexPieces(PreparedShape shape, Budget budget) {
        this.shape = shape;
        if (shape.shape() instanceof Compound compound) {
            budget.reserve((long) BYTES_PER_PIECE * compound.vertexCount());
            compound.placedParts().forEach(part -> add(PreparedShape.of(part), budget));
        } else {
            add(shape, budget);
        }
        budget.reserve(pieces.size() > 1 ? (long) Boxes.BYTES_EACH * pieces.size() : 0);
        tree = pieces.size() > 1 ? Bvh.of(Boxes.of(pieces, Convex::bounds), budget) : null;
    }

    private void add(PreparedShape part, Budget budget) {
        Shape plain = part.shape();
        budget.spend(16L * plain.vertexCount());
        List<Convex> own;
        if (part.prefersHull(PARTNER_VERTICES)) {
            own = List.of(part.hull());
        } else {
            budget.reserve(PreparedShape.bytes(plain) + (long) BYTES_PER_PIECE * plain.vertexCount());
            own = IntStream.range(0, part.outline().size())
                    .mapToObj(part.outline()::piece)
                    .toList();
            interiors.add(part);
        }
        Convex first = own.get(0);
        pieces.addAll(own);
        vertexOfEachPart.add(first.vertices().get(0));
        // A box without width is filled, but is a line all the same.
        if (!plain.hasArea() || (own.size() == 1 && first.size() <= 2 && first.radius() == 0)) {
            thin.addAll(own);
        }
    }

    PreparedShape shape() {
        return shape;
    }

    List<Convex> all() {
        return pieces;
    }

    /** Whether a piece is of a part without area, unlike the edge of a polygon. */
    boolean isThin(Convex piece) {
        return thin.contains(piece);
    }

    /** Whether the shape is its only piece. */
    boolean isSingle() {
        return pieces.size() == 1;
    }

    /** The pieces that a box may meet while it travels by {@code delta}; the search ends once it has {@code most}. */
    List<Convex> along(Bounds moving, Vec delta, int most, Budget budget) {
        if (tree == null) {
            return pieces;
        }
        var found = new ArrayList<Convex>();
        tree.along(moving, delta, 1, budget, i -> {
            found.add(pieces.get(i));
            return found.size() < most ? 1 : -1;
        });
        return found;
    }

    /** Whether a part of the other shape lies in an interior that the pieces leave out, given that no pieces meet. */
    boolean encloses(ConvexPieces other, Transform placement, Budget budget) {
        for (PreparedShape interior : interiors) {
            budget.spend(4L * other.vertexOfEachPart.size());
            for (Vec vertex : other.vertexOfEachPart) {
                if (interior.encloses(placement.apply(vertex), budget)) {
                    return true;
                }
            }
        }
        return false;
    }
}
