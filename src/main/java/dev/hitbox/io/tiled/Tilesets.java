package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.MapObject.ObjectGeometry;
import dev.hitbox.io.tiled.TileData.Gid;
import dev.hitbox.io.tiled.TileGrid.Orientation;
import dev.hitbox.io.tiled.TiledShapes.GroupedWarnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Resolves gids to tiles. The map and each template have their own table of first gids. */
final class Tilesets {
    private final MapFiles files;
    private final Budget budget;
    private final GroupedWarnings warnings;
    private final Map<Element, Tileset> byElement = new HashMap<>();
    private final Map<Element, NavigableMap<Long, Tileset>> byScope = new HashMap<>();

    Tilesets(MapFiles files, Budget budget, GroupedWarnings warnings) {
        this.files = files;
        this.budget = budget;
        this.warnings = warnings;
    }

    /**
     * The tile of a gid that is not empty.
     *
     * @param scope the map or the template in which the gid stands
     * @param referrer the element to report if there is no such tile
     */
    Tile tile(int gid, Element scope, Element referrer) {
        long number = Gid.tile(gid);
        var owner = byScope.computeIfAbsent(scope, this::byFirstGid).floorEntry(number);
        if (owner == null) {
            throw referrer.invalid(
                    "No tileset has the tile with gid " + number + ". Add its tileset to the " + scope.tag() + ".");
        }
        return owner.getValue().tile(number - owner.getKey());
    }

    private NavigableMap<Long, Tileset> byFirstGid(Element scope) {
        var tilesets = new TreeMap<Long, Tileset>();
        for (Element reference : scope.children("tileset")) {
            budget.reserve(384);
            Tileset tileset = byElement.computeIfAbsent(
                    files.tileset(reference), element -> new Tileset(element, files, budget, warnings));
            tilesets.put((long) reference.positive("firstgid"), tileset);
        }
        return tilesets;
    }

    /** A tileset. Each tile is parsed on first use. */
    static final class Tileset {
        private static final int BYTES_PER_VERTEX = 48;

        private final Element element;
        private final MapFiles files;
        private final Budget budget;
        private final GroupedWarnings warnings;
        private final Vec offset;
        private final boolean isSingleImage;
        /** Old JSON files describe a tile in two places. */
        private final Map<Long, List<Element>> descriptionsById = new HashMap<>();

        private final Map<Long, Tile> cache = new HashMap<>();

        Tileset(Element element, MapFiles files, Budget budget, GroupedWarnings warnings) {
            this.element = element;
            this.files = files;
            this.budget = budget;
            this.warnings = warnings;
            Element shift = element.child("tileoffset");
            offset = shift == null ? Vec.ZERO : new Vec(shift.number("x"), shift.number("y"));
            isSingleImage = element.child("image") != null;
            for (Element tile : element.children("tile")) {
                budget.reserve(160);
                descriptionsById
                        .computeIfAbsent(tile.integer("id"), id -> new ArrayList<>())
                        .add(tile);
            }
        }

        Vec offset() {
            return offset;
        }

        boolean preservesAspect() {
            return element.string("fillmode").equals("preserve-aspect-fit");
        }

        boolean fitsGrid() {
            return element.string("tilerendersize").equals("grid");
        }

        /** Where a tile object's (x, y) lies in it, as fractions of its size from the top left. */
        Vec anchor(Orientation orientation) {
            return switch (element.string("objectalignment")) {
                case "topleft" -> new Vec(0, 0);
                case "top" -> new Vec(0.5, 0);
                case "topright" -> new Vec(1, 0);
                case "left" -> new Vec(0, 0.5);
                case "center" -> new Vec(0.5, 0.5);
                case "right" -> new Vec(1, 0.5);
                case "bottomleft" -> new Vec(0, 1);
                case "bottom" -> new Vec(0.5, 1);
                case "bottomright" -> new Vec(1, 1);
                case "unspecified", "" -> orientation.defaultAnchor();
                default ->
                    throw element.invalid("Unknown objectalignment " + Quote.of(element.string("objectalignment"))
                            + ". Choose one in Tiled's properties of the tileset.");
            };
        }

        Tile tile(long id) {
            return cache.computeIfAbsent(id, this::read);
        }

        private Tile read(long id) {
            String name = "tile " + id + " of tileset " + Quote.of(element.string("name"));
            List<Element> descriptions = descriptionsById.getOrDefault(id, List.of());
            if (descriptions.isEmpty()
                    && element.has("tilecount")
                    && (!isSingleImage || id >= element.integer("tilecount"))) {
                warnings.add("A tile that its tileset lacks was taken as one without collision shapes", name);
            }
            Metadata metadata = Metadata.NONE;
            for (Element description : descriptions) {
                budget.spend(32L * metadata.properties().size());
                metadata = Metadata.of(description).withDefaults(metadata);
            }
            budget.reserve(256 + metadata.bytes());
            Vec size = sizeOf(descriptions);
            return new Tile(this, size, metadata, collidersOf(descriptions, size, name, metadata));
        }

        /** In a collection of images each tile has its own size: that of its image, or of a part of it. */
        private Vec sizeOf(List<Element> descriptions) {
            for (Element tile : descriptions) {
                Element image = tile.child("image");
                if (image != null && image.has("width")) {
                    Element sized = tile.number("width") > 0 ? tile : image;
                    return new Vec(sized.positive("width"), sized.positive("height"));
                }
                if (image != null) {
                    warnings.add(
                            "An image of unstated size was given its tileset's tile size",
                            Quote.of(image.string("source")));
                }
            }
            return new Vec(element.positive("tilewidth"), element.positive("tileheight"));
        }

        private List<Collider> collidersOf(List<Element> descriptions, Vec size, String name, Metadata tileMetadata) {
            return descriptions.stream()
                    .flatMap(tile -> tile.children("objectgroup").stream())
                    .flatMap(group -> group.children("object").stream())
                    .map(object -> collider(MapObject.of(object, files), projection(size), name, tileMetadata))
                    .toList();
        }

        /** An isometric tileset stores collision shapes on one cell of its grid, at the bottom left of the tile's image. */
        private Affine projection(Vec imageSize) {
            Element grid = element.child("grid");
            if (grid == null || !grid.string("orientation").equals("isometric")) {
                return Affine.IDENTITY;
            }
            var cell = new Vec(grid.positive("width"), grid.positive("height"));
            return Orientation.isometric(cell, 1).translated(0, imageSize.y() - cell.y());
        }

        private Collider collider(MapObject object, Affine projection, String name, Metadata tileMetadata) {
            if (object.gid() != 0) {
                throw object.own()
                        .invalid("A collision shape of " + name + " is itself a tile. Draw its outline instead.");
            }
            var collider = new Collider(
                    object.geometry(name, budget),
                    object.placement(projection),
                    object.metadata().withDefaults(tileMetadata));
            budget.reserve(384
                    + collider.metadata().bytes()
                    + (long) BYTES_PER_VERTEX * collider.geometry().points().size());
            return collider;
        }
    }

    /**
     * A tile of a tileset.
     *
     * @param colliders its collision shapes
     */
    record Tile(Tileset tileset, Vec size, Metadata metadata, List<Collider> colliders) {
        /** The collision shapes, or else the rectangle, of the tile drawn into a box whose bottom left is (0, 0). */
        List<Collider> collidersIn(int gid, Vec box, Orientation orientation) {
            Vec scale = new Vec(box.x() / size.x(), box.y() / size.y());
            Vec image = box;
            if (tileset.preservesAspect() && scale.x() != scale.y()) {
                double uniform = Math.min(scale.x(), scale.y());
                scale = new Vec(uniform, uniform);
                image = size.times(uniform);
            }
            boolean hexagonal = orientation == Orientation.HEXAGONAL;
            int flags = hexagonal ? Gid.withoutDiagonalFlip(gid) : gid;
            Vec margin = Gid.flipped(flags, box.minus(image)).times(0.5);
            Affine fromImage = turned(
                            Gid.flips(flags, image), image.times(0.5), hexagonal ? Gid.hexagonalDegrees(gid) : 0)
                    .translated(margin.x(), margin.y() - Gid.flipped(flags, box).y())
                    .translated(
                            tileset.offset().x() * scale.x(), tileset.offset().y() * scale.y());
            if (colliders.isEmpty()) {
                return List.of(new Collider(ObjectGeometry.rectangle(image), fromImage, metadata));
            }
            Affine fromTile = Affine.scaling(scale.x(), scale.y()).then(fromImage);
            return colliders.stream()
                    .map(collider -> collider.transformed(fromTile))
                    .toList();
        }

        private static Affine turned(Affine transform, Vec center, int degrees) {
            return degrees == 0
                    ? transform
                    : transform
                            .translated(center.negated())
                            .then(Affine.rotation(degrees))
                            .translated(center);
        }
    }

    /** A collision object, with the transform from its local coordinates to its parent's. */
    record Collider(ObjectGeometry geometry, Affine placement, Metadata metadata) {
        Collider transformed(Affine next) {
            return new Collider(geometry, placement.then(next), metadata);
        }

        Collider overriddenBy(Metadata overrides) {
            return new Collider(geometry, placement, overrides.withDefaults(metadata));
        }
    }
}
