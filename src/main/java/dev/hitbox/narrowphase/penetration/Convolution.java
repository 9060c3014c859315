package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.SupportFeature;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The reduced convolution of two outlines: a set of segments that holds the boundary of their Minkowski difference.
 * Every move of b that leaves the cores just touching lies on one, so the nearest gives the closest points.
 */
public final class Convolution {
    private final OutlinePair pair;
    private @Nullable ConvolutionSegment nearest;
    private SignedDistance nearestGap = new SignedDistance(Double.POSITIVE_INFINITY, Vec.X);

    private Convolution(OutlinePair pair) {
        this.pair = pair;
    }

    /** The segments of vertex j on edge i and of vertex i on edge j, where the vertex supports the edge's normal. */
    static void forEach(OutlinePair pair, int i, int j, Consumer<ConvolutionSegment> visitor) {
        pair.effort().add(Effort.TEST);
        Edge edgeA = pair.a().edge(i);
        Edge edgeB = pair.b().edge(j);
        for (int face = 0; face < faces(pair.a(), edgeA); face++) {
            Vec normal = edgeA.outward().times(face == 0 ? 1 : -1);
            if (VertexNormals.isSupport(pair.b(), j, normal.negated(), pair.slack())) {
                visitor.accept(new ConvolutionSegment(
                        edgeA.translated(pair.vertexOfB(j).negated()), normal, i, j, true));
            }
        }
        for (int face = 0; face < faces(pair.b(), edgeB); face++) {
            Vec normal = edgeB.outward().times(face == 0 ? -1 : 1);
            if (VertexNormals.isSupport(pair.a(), i, normal, pair.slack())) {
                Vec end = edgeA.from().minus(edgeB.to().plus(pair.offset()));
                visitor.accept(new ConvolutionSegment(Edge.between(pair.meeting(i, j), end), normal, j, i, false));
            }
        }
    }

    private static int faces(Outline outline, Edge edge) {
        return edge.isPoint() ? 0 : outline.isFilled() ? 1 : 2;
    }

    /**
     * The nearest points of shapes that do not overlap, or null if they have no segment with a gap of at most {@code
     * within}.
     *
     * @param coresApart false if the cores touch, so that the direction between them is noise
     */
    public static @Nullable ClosestPoints closestPoints(OutlinePair pair, boolean coresApart, double within) {
        var search = new Convolution(pair);
        double farthest = within + pair.radius() + pair.slack();
        pair.searchPairs(farthest, (i, j, limit) -> {
            if (pair.signedDistance(i, j, limit) <= limit) {
                forEach(pair, i, j, segment -> search.offer(segment, coresApart));
            }
            return Math.min(farthest, search.nearestGap.distance() + pair.slack());
        });
        boolean isWithin = Math.abs(search.nearestGap.distance() - pair.radius()) <= within;
        return search.nearest != null && isWithin ? search.pointsOn(search.nearest) : null;
    }

    private void offer(ConvolutionSegment segment, boolean coresApart) {
        Vec foot = segment.moves().nearestTo(Vec.ZERO);
        double distance = segment.moves().distanceTo(Vec.ZERO);
        boolean fromCorner = coresApart && Math.abs(foot.cross(segment.normal())) > pair.slack();
        boolean behind = coresApart && foot.dot(segment.normal()) > pair.slack();
        Vec normal = fromCorner ? foot.negated().unit() : segment.normal();
        double gain = nearestGap.distance() - distance;
        if (!behind
                && (gain > pair.slack()
                        || (gain >= -pair.slack() && SignedDistance.precedes(normal, nearestGap.normal())))) {
            nearest = segment;
            nearestGap = new SignedDistance(distance, normal);
        }
    }

    private ClosestPoints pointsOn(ConvolutionSegment segment) {
        Vec normal = nearestGap.normal();
        Edge cores = coresAt(segment);
        return new ClosestPoints(
                nearestGap.distance() - pair.radius(),
                normal,
                cores.from().plus(normal, pair.a().radius()),
                cores.to().plus(normal, -pair.b().radius()));
    }

    /** From a's core to b's. */
    private Edge coresAt(ConvolutionSegment segment) {
        int i = segment.edgeIsOfA() ? segment.edge() : segment.vertex();
        int j = segment.edgeIsOfA() ? segment.vertex() : segment.edge();
        if (nearestGap.normal().equals(segment.normal())) {
            return acrossFlats(i, j, segment.normal());
        }
        Vec onA = pair.a().vertex(i);
        Vec onB = pair.vertexOfB(j);
        return segment.edgeIsOfA()
                ? Edge.between(pair.a().edge(i).nearestTo(onB), onB)
                : Edge.between(onA, pair.edgeOfB(j).nearestTo(onA));
    }

    /** A straight side counts as a whole, however many vertices divide it. */
    private Edge acrossFlats(int i, int j, Vec normal) {
        Points ofA = pair.a().collinearRun(i, normal, pair.slack(), pair.effort());
        Points ofB = pair.b().collinearRun(j, normal, pair.slack(), pair.effort());
        return SupportFeature.across(ofA, ofB.translated(pair.offset()), normal, pair.slack());
    }
}
