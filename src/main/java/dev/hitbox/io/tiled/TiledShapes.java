package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.tiled.document.Element;
import dev.hitbox.io.tiled.document.MapFiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the collision shapes of a Tiled map, in pixels with y down. */
public final class TiledShapes {
    private final MapFiles files;
    private final Element map;
    private final Budget budget;
    private final GroupedWarnings warnings = new GroupedWarnings();
    private final Tilesets tilesets;
    private final ShapeFactory factory;
    private final List<TaggedShape> shapes = new ArrayList<>();

    private TiledShapes(MapFiles files, Budget budget) {
        this.files = files;
        this.map = files.map();
        this.budget = budget;
        this.tilesets = new Tilesets(files, budget, warnings);
        this.factory = new ShapeFactory(budget, warnings);
    }

    /**
     * The shapes in the order of the file, counted and reserved in the budget.
     *
     * @param uploads one map, and the tilesets and templates that it names, each in TMX or JSON
     */
    public static List<TaggedShape> read(
            List<InputFile> uploads, TiledOptions options, Budget budget, Warnings warnings) {
        var reader = new TiledShapes(new MapFiles(uploads, budget), budget);
        reader.readLayers(options);
        reader.warnings.addTo(warnings);
        return reader.shapes;
    }

    private void readLayers(TiledOptions options) {
        String orientation = map.string("orientation");
        if (!orientation.equals("orthogonal") && !orientation.isEmpty()) {
            throw map.invalid("The map is " + Quote.of(orientation) + ". Only orthogonal maps can be read.");
        }
        var emptyLayers = new ArrayList<String>();
        for (Layer layer : Layer.select(map, options)) {
            int before = shapes.size();
            readLayer(layer);
            if (layer.element().is("layer") && !layer.solid() && shapes.size() == before) {
                emptyLayers.add(layer.name());
            }
        }
        // Scenery has no collision shapes by design, so this is worth saying only where the caller expected some.
        emptyLayers.stream()
                .filter(name -> shapes.isEmpty() || options.layers().contains(name))
                .forEach(name -> warnings.add(
                        "No tile has a collision shape in these layers, which solidLayers would make solid",
                        Quote.of(name)));
    }

    private void readLayer(Layer layer) {
        switch (layer.element().tag()) {
            case "layer" -> readTiles(layer);
            case "objectgroup" ->
                layer.element().children("object").forEach(object -> readObject(MapObject.of(object, files), layer));
            default -> warnings.add("An image layer gives no shapes", Quote.of(layer.name()));
        }
    }

    private void readTiles(Layer layer) {
        var grid = new Vec(map.positive("tilewidth"), map.positive("tileheight"));
        boolean infinite =
                map.string("infinite").equals("1") || map.string("infinite").equals("true");
        TileData.forEach(layer.element(), infinite, budget, (column, row, gid) -> {
            budget.spend(16);
            Tile tile = tilesets.tile(gid, map, layer.element());
            if (layer.solid() || !tile.colliders().isEmpty()) {
                Affine cell = Affine.IDENTITY.translated(column * grid.x(), (row + 1) * grid.y());
                String id = layer.name() + ":" + column + "," + row;
                for (Tile.Collider collider :
                        tile.collidersIn(gid, tile.tileset().fitsGrid() ? grid : tile.size())) {
                    add(
                            collider.geometry(),
                            collider.placement().then(cell),
                            id,
                            collider.metadata(),
                            layer,
                            layer.element());
                }
            }
        });
    }

    private void readObject(MapObject object, Layer layer) {
        int gid = object.gid();
        Metadata metadata = object.metadata();
        if (Gid.tile(gid) == 0) {
            add(
                    object.geometry(object.describe(), budget),
                    object.placement(),
                    object.id(),
                    metadata,
                    layer,
                    object.own());
            return;
        }
        Tile tile = tilesets.tile(gid, object.gidScope(map), object.own());
        Vec stated = object.size();
        var box = new Vec(
                stated.x() == 0 ? tile.size().x() : stated.x(),
                stated.y() == 0 ? tile.size().y() : stated.y());
        Vec anchor = tile.tileset().anchor();
        Affine corner = Affine.IDENTITY
                .translated(-anchor.x() * box.x(), (1 - anchor.y()) * box.y())
                .then(object.placement());
        for (Tile.Collider collider : tile.collidersIn(gid, box)) {
            add(
                    collider.geometry(),
                    collider.placement().then(corner),
                    object.id(),
                    metadata.withDefaults(collider.metadata()),
                    layer,
                    object.own());
        }
    }

    private void add(
            ObjectGeometry geometry,
            Affine inLayer,
            @Nullable String id,
            Metadata metadata,
            Layer layer,
            Element source) {
        budget.spend(metadata.bytes());
        Shape shape = place(
                geometry, inLayer.translated(layer.offset().x(), layer.offset().y()), source);
        if (shape != null) {
            var tagged = new TaggedShape(
                    shape, new Tags(id, layer.name().isEmpty() ? null : layer.name(), null, metadata.json()));
            budget.countShape();
            budget.reserve(tagged.bytes());
            shapes.add(tagged);
        }
    }

    private @Nullable Shape place(ObjectGeometry geometry, Affine at, Element source) {
        try {
            return factory.create(geometry, at);
        } catch (InvalidInputException e) {
            throw source.invalid(e.faults().get(0).detail());
        }
    }
}
