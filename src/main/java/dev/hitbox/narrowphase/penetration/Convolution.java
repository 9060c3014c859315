package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.Effort;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.SupportFeature;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link ConvolutionSegment}s of two outlines. Every move of b that leaves the cores just touching lies on one, so the
 * nearest slide holds the nearest points of shapes that do not overlap.
 */
public final class Convolution {
    private final OutlinePair pair;
    private @Nullable ConvolutionSegment nearest;
    private SignedDistance nearestGap = new SignedDistance(Double.POSITIVE_INFINITY, Vec.X);

    private Convolution(OutlinePair pair) {
        this.pair = pair;
    }

    /** The slides of vertex j on edge i and of vertex i on edge j, where the vertex can touch that edge first. */
    static void forEach(OutlinePair pair, int i, int j, Consumer<ConvolutionSegment> visitor) {
        pair.effort().add(Effort.TEST);
        Edge edgeA = pair.a().edge(i);
        Edge edgeB = pair.b().edge(j);
        for (int face = 0; face < faces(pair.a(), edgeA); face++) {
            Vec normal = edgeA.outward().times(face == 0 ? 1 : -1);
            if (pair.b().juts(j, normal.negated(), pair.slack())) {
                visitor.accept(new ConvolutionSegment(
                        edgeA.translated(pair.vertexOfB(j).negated()), normal, i, j, true));
            }
        }
        for (int face = 0; face < faces(pair.b(), edgeB); face++) {
            Vec normal = edgeB.outward().times(face == 0 ? -1 : 1);
            if (pair.a().juts(i, normal, pair.slack())) {
                Vec end = edgeA.from().minus(edgeB.to().plus(pair.offset()));
                visitor.accept(new ConvolutionSegment(Edge.between(pair.meeting(i, j), end), normal, j, i, false));
            }
        }
    }

    private static int faces(Outline outline, Edge edge) {
        return edge.isPoint() ? 0 : outline.isFilled() ? 1 : 2;
    }

    /**
     * The nearest points of shapes that do not overlap, or null if they have no slide with a gap of at most {@code within}.
     *
     * @param coresApart false if the cores touch, so that the direction between them is noise
     */
    public static @Nullable ClosestPoints nearestPoints(OutlinePair pair, boolean coresApart, double within) {
        var search = new Convolution(pair);
        double farthest = within + pair.radius() + pair.slack();
        pair.searchPairs(farthest, (i, j, limit) -> {
            if (pair.signedDistance(i, j, limit) <= limit) {
                forEach(pair, i, j, slide -> search.offer(slide, coresApart));
            }
            return Math.min(farthest, search.nearestGap.distance() + pair.slack());
        });
        boolean isWithin = Math.abs(search.nearestGap.distance() - pair.radius()) <= within;
        return search.nearest != null && isWithin ? search.separation(search.nearest) : null;
    }

    private void offer(ConvolutionSegment slide, boolean coresApart) {
        Vec foot = slide.moves().nearestTo(Vec.ZERO);
        double distance = slide.moves().distanceTo(Vec.ZERO);
        boolean fromCorner = coresApart && Math.abs(foot.cross(slide.normal())) > pair.slack();
        boolean behind = coresApart && foot.dot(slide.normal()) > pair.slack();
        Vec normal = fromCorner ? foot.negated().unit() : slide.normal();
        double gain = nearestGap.distance() - distance;
        if (!behind
                && (gain > pair.slack()
                        || (gain >= -pair.slack() && SignedDistance.precedes(normal, nearestGap.normal())))) {
            nearest = slide;
            nearestGap = new SignedDistance(distance, normal);
        }
    }

    private ClosestPoints separation(ConvolutionSegment slide) {
        Vec normal = nearestGap.normal();
        Edge cores = coresAt(slide);
        return new ClosestPoints(
                nearestGap.distance() - pair.radius(),
                normal,
                cores.from().plus(normal, pair.a().radius()),
                cores.to().plus(normal, -pair.b().radius()));
    }

    /** From a's core to b's. */
    private Edge coresAt(ConvolutionSegment slide) {
        int i = slide.edgeIsOfA() ? slide.edge() : slide.vertex();
        int j = slide.edgeIsOfA() ? slide.vertex() : slide.edge();
        if (nearestGap.normal().equals(slide.normal())) {
            return acrossFlats(i, j, slide.normal());
        }
        Vec onA = pair.a().vertex(i);
        Vec onB = pair.vertexOfB(j);
        return slide.edgeIsOfA()
                ? Edge.between(pair.a().edge(i).nearestTo(onB), onB)
                : Edge.between(onA, pair.edgeOfB(j).nearestTo(onA));
    }

    /** A straight side counts as a whole, however many vertices divide it. */
    private Edge acrossFlats(int i, int j, Vec normal) {
        Points ofA = pair.a().flatAround(i, normal, pair.slack(), pair.effort());
        Points ofB = pair.b().flatAround(j, normal, pair.slack(), pair.effort());
        return SupportFeature.across(ofA, ofB.translated(pair.offset()), normal, pair.slack());
    }
}
