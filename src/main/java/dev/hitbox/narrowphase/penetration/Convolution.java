package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.area.CircleIntersection;
import dev.hitbox.narrowphase.convex.Convex.SupportFeature;
import dev.hitbox.narrowphase.convex.NormalCone;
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
    private @Nullable Segment nearest;
    private SignedDistance nearestGap = new SignedDistance(Double.POSITIVE_INFINITY, Vec.X);

    private Convolution(OutlinePair pair) {
        this.pair = pair;
    }

    /** The segments of vertex j on edge i and of vertex i on edge j, where the vertex supports the edge's normal. */
    static void forEach(OutlinePair pair, int i, int j, Consumer<Segment> visitor) {
        pair.effort().add(Effort.TEST);
        Edge edgeA = pair.a().edge(i);
        Edge edgeB = pair.b().edge(j);
        for (int face = 0; face < faces(pair.a(), edgeA); face++) {
            Vec normal = edgeA.outward().times(face == 0 ? 1 : -1);
            if (VertexNormals.isSupport(pair.b(), j, normal.negated(), pair.slack())) {
                visitor.accept(new Segment(edgeA.translated(pair.vertexOfB(j).negated()), normal, i, j, true));
            }
        }
        for (int face = 0; face < faces(pair.b(), edgeB); face++) {
            Vec normal = edgeB.outward().times(face == 0 ? -1 : 1);
            if (VertexNormals.isSupport(pair.a(), i, normal, pair.slack())) {
                Vec end = edgeA.from().minus(edgeB.to().plus(pair.offset()));
                visitor.accept(new Segment(Edge.between(pair.meeting(i, j), end), normal, j, i, false));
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

    private void offer(Segment segment, boolean coresApart) {
        Vec foot = segment.moves().nearestTo(Vec.ZERO);

        boolean fromCorner = coresApart && Math.abs(foot.cross(segment.normal())) > pair.slack();
        boolean behind = coresApart && foot.dot(segment.normal()) > pair.slack();
        Vec normal = fromCorner ? foot.negated().unit() : segment.normal();
        var gap = new SignedDistance(segment.moves().distanceTo(Vec.ZERO), normal);
        if (!behind && gap.beats(nearestGap, pair.slack())) {
            nearest = segment;
            nearestGap = gap;
        }
    }

    private ClosestPoints pointsOn(Segment segment) {
        Vec normal = nearestGap.normal();
        Edge cores = coresAt(segment);
        return new ClosestPoints(
                nearestGap.distance() - pair.radius(),
                normal,
                cores.from().plus(normal, pair.a().radius()),
                cores.to().plus(normal, -pair.b().radius()));
    }

    /** From a's core to b's. */
    private Edge coresAt(Segment segment) {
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

    /** The points that face each other across two straight sides, however many vertices divide those. */
    private Edge acrossFlats(int i, int j, Vec normal) {
        Points ofA = pair.a().collinearRun(i, normal, pair.slack(), pair.effort());
        Points ofB = pair.b().collinearRun(j, normal, pair.slack(), pair.effort());
        return SupportFeature.across(ofA, ofB.translated(pair.offset()), normal, pair.slack());
    }

    /**
     * A segment of the convolution: the moves of b along which a vertex of one core slides on an edge of the other.
     *
     * @param normal the edge's normal, turned to point from a to b
     * @param edgeIsOfA whether the edge is a's and the vertex b's, or the reverse
     */
    record Segment(Edge moves, Vec normal, int edge, int vertex, boolean edgeIsOfA) {
        /** The moves at which the shapes themselves touch, given the sum of their radii. */
        Edge touching(double radius) {
            return moves.translated(normal.times(radius));
        }
    }

    /**
     * An arc of the convolution: the moves of b that roll its vertex j round a's vertex i, at the sum of their radii.
     *
     * @param center the move that brings the two vertices together
     * @param nearest the shortest of the moves that lie in both vertices' normal cones
     */
    record Arc(OutlinePair pair, int i, int j, Vec center, Vec nearest) {
        /** Null if neither shape is round, or if the vertices cannot be where the shapes touch. */
        static @Nullable Arc of(OutlinePair pair, int i, int j) {
            if (pair.radius() == 0
                    || !VertexNormals.sharesNormal(pair.a(), i, pair.b(), j, pair.slack())
                    || !VertexNormals.sharesNormal(pair.b(), j, pair.a(), i, pair.slack())) {
                return null;
            }
            // A round shape's core is not filled, so at most one of the two narrows the directions.
            Vec center = pair.meeting(i, j);
            Vec fromA =
                    VertexNormals.nearestNormal(pair.a(), i, center.negated().unit());
            Vec fromB = fromA == null ? null : VertexNormals.nearestNormal(pair.b(), j, fromA.negated());
            return fromB == null ? null : new Arc(pair, i, j, center, center.plus(fromB, -pair.radius()));
        }

        double distance() {
            return nearest.length();
        }

        /** The moves that lie on both arcs. */
        void forEachIntersection(Arc other, Consumer<Vec> visitor) {
            CircleIntersection.forEachPoint(center, pair.radius(), other.center, other.pair.radius(), 0, move -> {
                if (isSupport(move) && other.isSupport(move)) {
                    visitor.accept(move);
                }
            });
        }

        private boolean isSupport(Vec move) {
            Vec normal = move.minus(center).unit();
            return VertexNormals.isSupport(pair.a(), i, normal, pair.slack())
                    && VertexNormals.isSupport(pair.b(), j, normal.negated(), pair.slack());
        }
    }

    /** The normal cones of an outline's vertices, which tell what features can touch. */
    private static final class VertexNormals {

        /** Whether this vertex is a local support point: no neighbour reaches farther in that unit direction. */
        static boolean isSupport(Outline outline, int i, Vec direction, double slack) {
            Edge in = outline.edge(outline.previous(i));
            Edge out = outline.edge(i);
            if ((outline.previous(i) != i && in.vector().dot(direction) < -slack)
                    || out.vector().dot(direction) > slack) {
                return false;
            }
            // A reflex vertex passes the first test too, but in directions that point into the region.
            return !outline.isFilled() || in.outward().plus(out.outward()).dot(direction) > -1e-9;
        }

        /** Whether the normal cone of vertex i opposes that of vertex j of a core that, if this is filled, has no area. */
        static boolean sharesNormal(Outline outline, int i, Outline other, int j, double slack) {
            // The other cone spans half a turn or more, so it shares no direction without sharing an end of this one.
            return !outline.isFilled()
                    || isSupport(
                            other,
                            j,
                            outline.edge(outline.previous(i)).outward().negated(),
                            slack)
                    || isSupport(other, j, outline.edge(i).outward().negated(), slack);
        }

        /** The direction in a vertex's normal cone that is nearest to this one; null at a reflex vertex. */
        static @Nullable Vec nearestNormal(Outline outline, int i, Vec direction) {
            if (!outline.isFilled()) {
                return direction;
            }
            var normals = new NormalCone(
                    outline.edge(outline.previous(i)).outward(), outline.edge(i).outward());
            if (normals.first().cross(normals.last()) < 0) {
                return null;
            }
            return normals.contains(direction) ? direction : normals.leastBlocking(direction);
        }
    }
}
