package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.Collider.Figure;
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
        Tileset tileset = owner.getValue();
        return tileset.cache.computeIfAbsent(number - owner.getKey(), tileset::read);
    }

    private NavigableMap<Long, Tileset> byFirstGid(Element scope) {
        var tilesets = new TreeMap<Long, Tileset>();
        for (Element reference : scope.children("tileset")) {
            budget.reserve(384);
            Tileset tileset = byElement.computeIfAbsent(files.tileset(reference), Tileset::new);
            tilesets.put((long) reference.positive("firstgid"), tileset);
        }
        return tilesets;
    }

    /** A tileset. Each tile is parsed on first use. */
    final class Tileset {
        private static final int BYTES_PER_VERTEX = 48;

        /** Row by row, from the top left. */
        private static final List<String> ALIGNMENTS =
                List.of("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright");

        private final Element element;
        private final Vec offset;
        private final boolean isSingleImage;

        /** Old JSON files describe a tile in two places. */
        private final Map<Long, List<Element>> descriptionsById = new HashMap<>();

        private final Map<Long, Tile> cache = new HashMap<>();

        Tileset(Element element) {
            this.element = element;
            Element shift = element.child("tileoffset");
            offset = shift == null ? Vec.ZERO : shift.vector("x", "y");
            isSingleImage = element.child("image") != null;
            for (Element tile : element.children("tile")) {
                budget.reserve(160);
                descriptionsById
                        .computeIfAbsent(tile.integer("id"), id -> new ArrayList<>())
                        .add(tile);
            }
        }

        boolean fitsGrid() {
            return element.string("tilerendersize").equals("grid");
        }

        /** Where a tile object's (x, y) lies in it, as fractions of its size from the top left. */
        Vec anchor(Orientation orientation) {
            boolean stated = !element.string("objectalignment").equals("unspecified");
            int place = stated ? ALIGNMENTS.indexOf(element.word("objectalignment", ALIGNMENTS)) : -1;
            return place < 0
                    ? new Vec(orientation == Orientation.ISOMETRIC ? 0.5 : 0, 1)
                    : new Vec(place % 3, Math.floorDiv(place, 3)).times(0.5);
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
                    return (tile.number("width") > 0 ? tile : image).size("width", "height");
                }
                if (image != null) {
                    warnings.add(
                            "An image of unstated size was given its tileset's tile size",
                            Quote.of(image.string("source")));
                }
            }
            return TileGrid.tileSize(element);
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
            Vec cell = grid.size("width", "height");
            return Orientation.isometric(cell, 1).translated(new Vec(0, imageSize.y() - cell.y()));
        }

        private Collider collider(MapObject object, Affine projection, String name, Metadata tileMetadata) {
            if (object.gid() != 0) {
                throw object.own()
                        .invalid("A collision shape of " + name + " is itself a tile. Draw its outline instead.");
            }
            Collider collider = object.collider(name, projection, budget);
            Metadata metadata = collider.metadata().withDefaults(tileMetadata);
            budget.reserve(384
                    + metadata.bytes()
                    + (long) BYTES_PER_VERTEX * collider.points().size());
            return collider.with(metadata);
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
            if (tileset.element.string("fillmode").equals("preserve-aspect-fit") && scale.x() != scale.y()) {
                double uniform = Math.min(scale.x(), scale.y());
                scale = new Vec(uniform, uniform);
                image = size.times(uniform);
            }
            boolean hexagonal = orientation == Orientation.HEXAGONAL;
            int flags = hexagonal ? Gid.withoutDiagonalFlip(gid) : gid;
            Vec margin = Gid.flipped(flags, box.minus(image)).times(0.5);
            int degrees = hexagonal ? Gid.hexagonalDegrees(gid) : 0;
            Vec centre = degrees == 0 ? Vec.ZERO : image.times(0.5);
            Affine fromImage = Gid.flips(flags, image)
                    .translated(centre.negated())
                    .then(Affine.rotation(degrees).translated(centre))
                    .translated(new Vec(
                            margin.x(), margin.y() - Gid.flipped(flags, box).y()))
                    .translated(Affine.scaling(scale).apply(tileset.offset));
            if (colliders.isEmpty()) {
                return List.of(new Collider(Figure.RECTANGLE, image, List.of(), "", fromImage, metadata));
            }
            Affine fromTile = Affine.scaling(scale).then(fromImage);
            return colliders.stream()
                    .map(collider -> collider.transformed(fromTile))
                    .toList();
        }
    }
}
