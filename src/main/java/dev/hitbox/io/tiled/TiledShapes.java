package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.UndecidedLayers;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.tiled.Collider.Figure;
import dev.hitbox.io.tiled.TileData.Gid;
import dev.hitbox.io.tiled.TileGrid.Orientation;
import dev.hitbox.io.tiled.Tilesets.Tile;
import dev.hitbox.option.Options;
import dev.hitbox.scene.LayerPairs;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the collision shapes of a Tiled map, in the pixels of its picture, with y down. */
public final class TiledShapes {
    private final MapFiles files;
    private final Options options;
    private final Set<String> namedLayers;
    private final Element map;
    private final Orientation orientation;
    private final Affine projection;
    private final Budget budget;
    private final GroupedWarnings warnings = new GroupedWarnings();
    private final Tilesets tilesets;
    private final ShapeFactory factory;
    private final Consumer<TaggedShape> sink;
    private final UndecidedLayers undecided = new UndecidedLayers();

    /** The tiles of the current layer, and those of them that gave no shape. */
    private long tiles;

    private long scenery;

    private TiledShapes(
            MapFiles files, Options options, Set<String> namedLayers, Budget budget, Consumer<TaggedShape> sink) {
        this.sink = sink;
        this.files = files;
        this.options = options;
        // The option layers names every layer that is read.
        this.namedLayers = options.get(FileOptions.LAYERS, "").isBlank() ? namedLayers : Set.of(LayerPairs.ANY);
        this.map = files.map();
        this.orientation = Orientation.of(map);
        this.projection = orientation.projection(map);
        this.budget = budget;
        this.tilesets = new Tilesets(files, budget, warnings);
        this.factory = new ShapeFactory(options.find(InvalidOutlines.OPTION), budget, warnings);
    }

    /**
     * Passes on the shapes in the order of the file, each counted against the budget.
     *
     * @param uploads one map, and the tilesets and templates that it names, each in TMX or JSON
     * @param namedLayers the layers that the request names in its filters
     * @return the layers that another request could not name
     */
    public static UndecidedLayers read(
            Iterable<InputFile> uploads,
            Options options,
            Set<String> namedLayers,
            Budget budget,
            Warnings warnings,
            Consumer<TaggedShape> sink) {
        var reader = new TiledShapes(new MapFiles(uploads, budget), options, namedLayers, budget, sink);
        Layer.select(reader.map, options, budget).forEach(reader::readLayer);
        String doubt = reader.undecided.doubt(reader.namedLayers);
        if (doubt != null) {
            throw InvalidInputException.at("/solidLayers", doubt);
        }
        reader.warnings.addTo(warnings);
        return reader.undecided;
    }

    private void readLayer(Layer layer) {
        switch (layer.element().tag()) {
            case "layer" -> readTileLayer(layer);
            case "objectgroup" ->
                layer.element().children("object").forEach(object -> readObject(MapObject.of(object, files), layer));
            default -> warnings.add("An image layer gives no shapes", Quote.of(layer.name()));
        }
    }

    private void readTileLayer(Layer layer) {
        tiles = 0;
        scenery = 0;
        var merger = new TileMerger(budget, cause -> warnings.add(cause, "layer " + Quote.of(layer.name())));
        readTiles(layer, options.get(TiledSource.MERGE) ? merger : null);
        merger.merge().forEach(this::add);
        if (2 * scenery <= tiles) {
            return;
        }
        String count = Quote.of(layer.name()) + " (" + scenery + " of " + tiles + ")";
        if (Collections.disjoint(namedLayers, List.of(layer.name(), LayerPairs.ANY))) {
            warnings.add(
                    "Most tiles have no collision shape in these layers, which solidLayers would make solid", count);
        }
        if (!options.has(TiledSource.SOLID_LAYERS)) {
            undecided.add(layer.name(), count);
        }
    }

    private void readTiles(Layer layer, @Nullable TileMerger merger) {
        TileGrid grid = TileGrid.of(map, orientation);
        Vec cellSize = TileGrid.tileSize(map);
        var cell = new Collider(
                Figure.POLYGON, Vec.ZERO, grid.outline(), "the map's cells", Affine.IDENTITY, Metadata.NONE);
        boolean infinite = Set.of("1", "true").contains(map.string("infinite"));
        TileData.forEach(layer.element(), infinite, budget, (column, row, gid) -> {
            budget.spend(16);
            Tile tile = tilesets.tile(gid, map, layer.element());
            tiles++;
            if (!layer.solid() && tile.colliders().isEmpty()) {
                scenery++;
                return;
            }
            // Only on an orthogonal map is a tile's image a fair outline of it.
            boolean isCell = tile.colliders().isEmpty() && orientation != Orientation.ORTHOGONAL;
            List<Collider> colliders = isCell
                    ? List.of(cell.with(tile.metadata()))
                    : tile.collidersIn(gid, tile.tileset().fitsGrid() ? cellSize : tile.size(), orientation);
            Affine toCell = Affine.translation(grid.imageOrigin(column, row));
            String id = layer.name() + ":" + column + "," + row;
            for (Collider collider : colliders) {
                TaggedShape shape = create(collider.transformed(toCell), id, layer, layer.element());
                if (shape != null && (merger == null || collider.isRound() || !merger.add(shape, isCell))) {
                    add(shape);
                }
            }
        });
    }

    private void readObject(MapObject object, Layer layer) {
        List<Collider> colliders = Gid.tile(object.gid()) == 0
                ? List.of(object.collider(object.describe(), projection, budget))
                : tileObjectColliders(object);
        for (Collider collider : colliders) {
            TaggedShape shape = create(collider, object.id(), layer, object.own());
            if (shape != null) {
                add(shape);
            }
        }
    }

    private List<Collider> tileObjectColliders(MapObject object) {
        Tile tile = tilesets.tile(object.gid(), object.gidScope(map), object.own());
        Vec stated = object.size();
        var box = new Vec(
                stated.x() == 0 ? tile.size().x() : stated.x(),
                stated.y() == 0 ? tile.size().y() : stated.y());
        Vec anchor = tile.tileset().anchor(orientation);
        Affine toLayer = Affine.translation(new Vec(-anchor.x() * box.x(), (1 - anchor.y()) * box.y()))
                .then(object.uprightPlacement(projection));
        Metadata metadata = object.metadata();
        return tile.collidersIn(object.gid(), box, orientation).stream()
                .map(collider -> collider.transformed(toLayer).with(metadata.withDefaults(collider.metadata())))
                .toList();
    }

    private void add(TaggedShape shape) {
        budget.countShape();
        sink.accept(shape);
    }

    private @Nullable TaggedShape create(Collider collider, @Nullable String id, Layer layer, Element source) {
        budget.spend(collider.metadata().bytes());
        try {
            Shape shape = factory.create(collider.transformed(Affine.translation(layer.offset())));
            var tags = new Tags(
                    id,
                    layer.name().isEmpty() ? null : layer.name(),
                    null,
                    collider.metadata().json());
            return shape == null ? null : new TaggedShape(shape, tags);
        } catch (InvalidInputException e) {
            throw source.invalid(e.violations().get(0).detail());
        }
    }

    /** Groups a map's warnings by cause, so that a thousand ellipses do not crowd out everything else. */
    static final class GroupedWarnings {
        private final Map<String, Set<String>> places = new LinkedHashMap<>();

        void add(String cause, String place) {
            Set<String> known = places.computeIfAbsent(cause, key -> new LinkedHashSet<>());
            if (!known.contains(place)) {
                known.add(known.size() < Quote.MAX_ITEMS ? place : "and more");
            }
        }

        void addTo(Warnings warnings) {
            places.forEach((cause, known) -> warnings.add(cause + ": " + String.join(", ", known) + "."));
        }
    }
}
