package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The moves of b that roll its vertex j round a's vertex i, at the sum of their radii.
 *
 * @param center the move that brings the two vertices together
 * @param nearest the shortest of the moves in which both vertices may jut
 */
record ConvolutionArc(OutlinePair pair, int i, int j, Vec center, Vec nearest) {
    /** Null if neither shape is round, or if the vertices cannot be where the shapes touch. */
    static @Nullable ConvolutionArc of(OutlinePair pair, int i, int j) {
        if (pair.radius() == 0
                || !pair.a().canRestOn(i, pair.b(), j, pair.slack())
                || !pair.b().canRestOn(j, pair.a(), i, pair.slack())) {
            return null;
        }
        // A round shape's core is not filled, so at most one of the two narrows the directions.
        Vec center = pair.meeting(i, j);
        Vec fromA = pair.a().nearestJut(i, center.negated().unit());
        Vec fromB = fromA == null ? null : pair.b().nearestJut(j, fromA.negated());
        return fromB == null ? null : new ConvolutionArc(pair, i, j, center, center.plus(fromB, -pair.radius()));
    }

    double distance() {
        return nearest.length();
    }

    /** The moves that lie on both pivots. */
    void forEachMeeting(ConvolutionArc other, Consumer<Vec> visitor) {
        double mine = pair.radius();
        double theirs = other.pair.radius();
        Vec between = other.center.minus(center);
        double along = (between.length() + (mine - theirs) * (mine + theirs) / between.length()) / 2;
        if (Math.abs(along) <= mine) {
            double aside = Math.sqrt((mine - along) * (mine + along));
            for (int side = -1; side <= 1; side += 2) {
                Vec move =
                        center.plus(between.unit(), along).plus(between.unit().left(), side * aside);
                if (juts(move) && other.juts(move)) {
                    visitor.accept(move);
                }
            }
        }
    }

    private boolean juts(Vec move) {
        Vec normal = move.minus(center).unit();
        return pair.a().juts(i, normal, pair.slack()) && pair.b().juts(j, normal.negated(), pair.slack());
    }
}
