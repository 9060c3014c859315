package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An arc of the convolution: the moves of b that roll its vertex j round a's vertex i, at the sum of their radii.
 *
 * @param center the move that brings the two vertices together
 * @param nearest the shortest of the moves that lie in both vertices' normal cones
 */
record ConvolutionArc(OutlinePair pair, int i, int j, Vec center, Vec nearest) {
    /** Null if neither shape is round, or if the vertices cannot be where the shapes touch. */
    static @Nullable ConvolutionArc of(OutlinePair pair, int i, int j) {
        if (pair.radius() == 0
                || !VertexNormals.sharesNormal(pair.a(), i, pair.b(), j, pair.slack())
                || !VertexNormals.sharesNormal(pair.b(), j, pair.a(), i, pair.slack())) {
            return null;
        }
        // A round shape's core is not filled, so at most one of the two narrows the directions.
        Vec center = pair.meeting(i, j);
        Vec fromA = VertexNormals.nearestNormal(pair.a(), i, center.negated().unit());
        Vec fromB = fromA == null ? null : VertexNormals.nearestNormal(pair.b(), j, fromA.negated());
        return fromB == null ? null : new ConvolutionArc(pair, i, j, center, center.plus(fromB, -pair.radius()));
    }

    double distance() {
        return nearest.length();
    }

    /** The moves that lie on both arcs. */
    void forEachIntersection(ConvolutionArc other, Consumer<Vec> visitor) {
        double mine = pair.radius();
        double theirs = other.pair.radius();
        Vec between = other.center.minus(center);
        double along = (between.length() + (mine - theirs) * (mine + theirs) / between.length()) / 2;
        if (Math.abs(along) <= mine) {
            double aside = Math.sqrt((mine - along) * (mine + along));
            for (int side = -1; side <= 1; side += 2) {
                Vec move =
                        center.plus(between.unit(), along).plus(between.unit().left(), side * aside);
                if (isSupport(move) && other.isSupport(move)) {
                    visitor.accept(move);
                }
            }
        }
    }

    private boolean isSupport(Vec move) {
        Vec normal = move.minus(center).unit();
        return VertexNormals.isSupport(pair.a(), i, normal, pair.slack())
                && VertexNormals.isSupport(pair.b(), j, normal.negated(), pair.slack());
    }
}
