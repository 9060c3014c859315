package dev.hitbox.query.move;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.ArrayList;
import java.util.List;

/** The rule for one-way platforms: one blocks a mover that meets its top from outside. */
record OneWayPlatforms(CharacterSettings character, MoverCast cast) {
    /**
     * The convex platforms that a one-way shape has near a region. A concave shape has one for each edge of its top, so
     * that a mover which passes through it in one place still lands on it in another.
     */
    List<PreparedShape> platformsOf(PreparedShape shape, Bounds region) {
        var platforms = new ArrayList<PreparedShape>();
        addPlatforms(shape, region.grown(generous().between(region, shape.bounds())), platforms);
        return platforms;
    }

    private void addPlatforms(PreparedShape shape, Bounds region, List<PreparedShape> platforms) {
        if (shape.isCompound()) {
            Components components = shape.components(cast.budget());
            components.forEachNear(
                    region, new Effort(cast.budget()), i -> addPlatforms(components.get(i), region, platforms));
        } else if (shape.isNearlyConvex()) {
            platforms.add(shape);
        } else {
            Outline outline = shape.outline();
            outline.forEachNear(region, new Effort(cast.budget()), edge -> {
                if (!edge.isPoint() && (!outline.isFilled() || character.facesUp(edge.outward()))) {
                    platforms.add(PreparedShape.of(new Segment(edge.x1(), edge.y1(), edge.x2(), edge.y2())));
                }
            });
        }
    }

    /** Whether a hit on a platform stands. Ground also bears a mover that is not coming down, but walking uphill. */
    boolean blocks(PreparedShape platform, PreparedShape moving, Vec delta, ShapeCastHit hit) {
        Vec normal = hit.normal();
        if (!character.isGround(normal) && !(character.facesUp(normal) && delta.dot(character.up()) < 0)) {
            return false;
        }
        PreparedShape placed = moving.translated(hit.offset());
        return relation(platform, placed) != Relation.OVERLAPPING && !isCaughtOnSeam(placed, hit.point());
    }

    /** A round mover that is part of the way through one tile would otherwise hang on the corner of the next. */
    private boolean isCaughtOnSeam(PreparedShape moving, Vec point) {
        double heightOnMover = point.dot(character.up())
                + MoverCast.support(moving, character.up().negated());
        if (heightOnMover <= generous().at(moving.bounds().magnitude())) {
            return false;
        }
        PreparedShape contact = PreparedShape.of(new Point(point.x(), point.y()));
        var near = new ArrayList<PreparedShape>();
        cast.view().overlapping(Bounds.at(point), i -> {
            if (cast.isOneWay(i)) {
                near.addAll(platformsOf(cast.prepared(i), Bounds.at(point)));
            }
        });
        return near.stream()
                .anyMatch(tile ->
                        relation(tile, contact) != Relation.SEPARATE && relation(tile, moving) == Relation.OVERLAPPING);
    }

    private Relation relation(PreparedShape a, PreparedShape b) {
        return new NarrowPhase(generous(), cast.budget()).relation(a, b);
    }

    /** Nothing pushes a mover out of a platform, so rounding must never count as being inside. */
    private Tolerance generous() {
        return new Tolerance(2 * cast.tolerance().absolute(), 16 * Tolerance.ROUNDING.relative());
    }
}
