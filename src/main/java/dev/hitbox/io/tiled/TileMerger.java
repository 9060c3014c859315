package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.CascadedUnion;
import dev.hitbox.geometry.jts.CascadedUnion.Kind;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.jts.PolygonOverlay;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.InteriorPointArea;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Collects the filled shapes of one tile layer and unites them. Each polygon gets the tags of its first tile, but data
 * only if all its tiles have the same.
 */
final class TileMerger {
    /** Vertices are rounded to a millionth of a pixel, so that 0.1 + 15.9 meets 16. */
    private static final double STEPS_PER_PIXEL = 1e6;

    /** In pixels. Rounding can put a vertex this far off the slanting edge that it lay on, which would open a seam. */
    private static final double SNAP = 2 / STEPS_PER_PIXEL;

    private static final long BYTES_PER_PIECE = 112;
    private static final long LOCATOR_BYTES_PER_VERTEX = 160;

    private final Budget budget;
    private final Consumer<String> warn;
    private final List<Piece> pieces = new ArrayList<>();

    /** The box of the last piece, if it is one, which the next box of its row may extend. */
    private @Nullable Bounds run;

    private record Piece(
            Points ring,
            @Override Vec center,
            Tags tags,
            @Override Kind kind) implements CascadedUnion.Piece {
        static Piece of(Points ring, Tags tags, Kind kind) {
            return new Piece(ring, ring.bounds().center(), tags, kind);
        }

        /** A ring may touch itself, which JTS does not allow. */
        @Override
        public Geometry geometry() {
            Geometry polygon = JtsShapes.FACTORY.createPolygon(JtsShapes.toClosedRing(ring));
            return ring.isStrictlyConvexRing() || polygon.isValid() ? polygon : GeometryFixer.fix(polygon);
        }
    }

    /** {@code warn} is given the cause of each warning. */
    TileMerger(Budget budget, Consumer<String> warn) {
        this.budget = budget;
        this.warn = warn;
    }

    /**
     * Takes a shape, unless it is too thin to be united.
     *
     * @param isCell whether the shape is a whole cell of the map's grid
     */
    boolean add(TaggedShape tagged, boolean isCell) {
        Shape shape = tagged.shape();
        if (!shape.isFilled()
                || !shape.holes().isEmpty()
                || isSliver(shape.area(), shape.bounds().diagonal())) {
            return false;
        }
        Points ring = rounded(shape.vertices());
        Bounds box = shape instanceof Aabb ? ring.bounds() : null;
        if (box == null || !extendRun(box, tagged.tags())) {
            budget.reserve(BYTES_PER_PIECE + tagged.bytes());
            Kind kind = box != null ? Kind.BOX : isCell && isOnHalfPixels(shape.vertices()) ? Kind.CELL : Kind.OTHER;
            pieces.add(Piece.of(ring, tagged.tags(), kind));
            run = box;
        }
        return true;
    }

    private boolean extendRun(Bounds box, Tags tags) {
        if (run == null || run.maxX() != box.minX() || run.minY() != box.minY() || run.maxY() != box.maxY()) {
            return false;
        }
        Tags first = pieces.get(pieces.size() - 1).tags();
        if (!Objects.equals(first.data(), tags.data())) {
            return false;
        }
        run = run.union(box);
        pieces.set(pieces.size() - 1, Piece.of(Aabb.of(run).vertices(), first, Kind.BOX));
        return true;
    }

    /** The polygons, in the order of their first tiles. */
    List<TaggedShape> merge() {
        if (pieces.isEmpty()) {
            return List.of();
        }
        var union = CascadedUnion.of(
                pieces,
                new PolygonOverlay(SNAP, budget, crossings -> {}),
                budget.limits().vertices());
        List<Region> regions = union.polygons().stream().map(Region::new).toList();
        if (union.isPartial()) {
            warn.accept("Tiles were merged into several touching polygons, to keep within the limit of vertices");
        }
        var index = new STRtree();
        regions.forEach(region -> index.insert(region.polygon.getEnvelopeInternal(), region));
        var ordered = new ArrayList<Region>();
        for (Piece piece : pieces) {
            budget.spend(64L * piece.ring().size());
            Coordinate inside = InteriorPointArea.getInteriorPoint(piece.geometry());
            index.query(new Envelope(inside), item -> ((Region) item).claim(piece, inside, ordered));
        }
        regions.stream().filter(region -> region.tags == null).forEach(ordered::add);
        return ordered.stream().map(Region::toShape).toList();
    }

    /** A polygon of the union, with the tags of the pieces that were found in it. */
    private final class Region {
        private final org.locationtech.jts.geom.Polygon polygon;
        private final IndexedPointInAreaLocator locator;
        private @Nullable Tags tags;

        Region(org.locationtech.jts.geom.Polygon polygon) {
            budget.reserve((CascadedUnion.BYTES_PER_VERTEX + LOCATOR_BYTES_PER_VERTEX) * polygon.getNumPoints());
            polygon.normalize();
            this.polygon = polygon;
            this.locator = new IndexedPointInAreaLocator(polygon);
        }

        void claim(Piece piece, Coordinate inside, List<Region> ordered) {
            budget.spend(64);
            boolean agrees =
                    tags != null && Objects.equals(tags.data(), piece.tags().data());
            if (agrees || locator.locate(inside) == Location.EXTERIOR) {
                return;
            }
            if (tags == null) {
                tags = piece.tags();
                ordered.add(this);
            } else {
                tags = new Tags(tags.id(), tags.layer(), tags.group(), null);
                warn.accept("Tiles with different classes or properties were merged into a polygon without data");
            }
        }

        /** Rounding leaves hairline holes where a vertex meets a slanting edge, and these are closed. */
        TaggedShape toShape() {
            List<Points> holes = IntStream.range(0, polygon.getNumInteriorRing())
                    .mapToObj(polygon::getInteriorRingN)
                    .filter(hole -> !isSliver(Area.ofRing(hole.getCoordinates()), hole.getLength()))
                    .map(JtsShapes::toOpenRing)
                    .toList();
            return new TaggedShape(
                    new Polygon(JtsShapes.toOpenRing(polygon.getExteriorRing()), holes),
                    tags != null ? tags : new Tags(null, pieces.get(0).tags().layer(), null, null));
        }
    }

    private static boolean isSliver(double area, double length) {
        return area <= 4 * length / STEPS_PER_PIXEL;
    }

    /** Such vertices were computed exactly, so neighbouring cells are sure to share them. */
    private static boolean isOnHalfPixels(Points ring) {
        return ring.bounds().magnitude() < 1e9
                && IntStream.range(0, ring.size()).allMatch(i -> ring.x(i) % 0.5 == 0 && ring.y(i) % 0.5 == 0);
    }

    private static Points rounded(Points ring) {
        var xy = new double[2 * ring.size()];
        Arrays.setAll(
                xy,
                i -> Math.rint((i % 2 == 0 ? ring.x(i / 2) : ring.y(i / 2)) * STEPS_PER_PIXEL) / STEPS_PER_PIXEL + 0.0);
        return Points.of(xy);
    }
}
