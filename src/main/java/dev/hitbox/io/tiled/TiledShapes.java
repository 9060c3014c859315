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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the collision shapes of a Tiled map, in pixels with y down. */
public final class TiledShapes {
    private final Bundle bundle;
    private final Element map;
    private final Budget budget;
    private final Notes notes = new Notes();
    private final Tilesets tilesets;
    private final Figures figures;
    private final List<TaggedShape> shapes = new ArrayList<>();

    private TiledShapes(Bundle bundle, Budget budget) {
        this.bundle = bundle;
        this.map = bundle.map();
        this.budget = budget;
        this.tilesets = new Tilesets(bundle, budget, notes);
        this.figures = new Figures(budget, notes);
    }

    /**
     * The shapes in the order of the file, counted and reserved in the budget.
     *
     * @param files one map, and the tilesets and templates that it names, each in TMX or JSON
     */
    public static List<TaggedShape> read(
            List<InputFile> files, TiledOptions options, Budget budget, Warnings warnings) {
        var reader = new TiledShapes(new Bundle(files, budget), budget);
        reader.readLayers(options);
        reader.notes.addTo(warnings);
        return reader.shapes;
    }

    private void readLayers(TiledOptions options) {
        String orientation = map.string("orientation");
        if (!orientation.equals("orthogonal") && !orientation.isEmpty()) {
            throw map.fault("The map is " + Quote.of(orientation) + ". Only orthogonal maps can be read.");
        }
        var bare = new ArrayList<String>();
        for (Layer layer : Layer.pick(map, options)) {
            int before = shapes.size();
            readLayer(layer);
            if (layer.element().is("layer") && !layer.solid() && shapes.size() == before) {
                bare.add(layer.name());
            }
        }
        // Scenery has no collision shapes by design, so this is worth saying only where the caller expected some.
        bare.stream()
                .filter(name -> shapes.isEmpty() || options.layers().contains(name))
                .forEach(name -> notes.add(
                        "No tile has a collision shape in these layers, which solidLayers would make solid",
                        Quote.of(name)));
    }

    private void readLayer(Layer layer) {
        switch (layer.element().tag()) {
            case "layer" -> readTiles(layer);
            case "objectgroup" ->
                layer.element().children("object").forEach(object -> readObject(MapObject.of(object, bundle), layer));
            default -> notes.add("An image layer gives no shapes", Quote.of(layer.name()));
        }
    }

    private void readTiles(Layer layer) {
        var grid = new Vec(map.positive("tilewidth"), map.positive("tileheight"));
        boolean infinite =
                map.string("infinite").equals("1") || map.string("infinite").equals("true");
        Cells.forEach(layer.element(), infinite, budget, (column, row, gid) -> {
            budget.spend(16);
            Tile tile = tilesets.tile(gid, map, layer.element());
            if (layer.solid() || !tile.parts().isEmpty()) {
                Affine cell = Affine.IDENTITY.moved(column * grid.x(), (row + 1) * grid.y());
                String id = layer.name() + ":" + column + "," + row;
                for (Tile.Part part : tile.drawn(gid, tile.tileset().fitsGrid() ? grid : tile.size())) {
                    add(part.figure(), part.placement().then(cell), id, part.labels(), layer, layer.element());
                }
            }
        });
    }

    private void readObject(MapObject object, Layer layer) {
        int gid = object.gid();
        Labels labels = object.labels();
        if (Gid.tile(gid) == 0) {
            add(object.figure(object.describe(), budget), object.placement(), object.id(), labels, layer, object.own());
            return;
        }
        Tile tile = tilesets.tile(gid, object.gidScope(map), object.own());
        Vec stated = object.size();
        var box = new Vec(
                stated.x() == 0 ? tile.size().x() : stated.x(),
                stated.y() == 0 ? tile.size().y() : stated.y());
        Vec anchor = tile.tileset().anchor();
        Affine corner = Affine.IDENTITY
                .moved(-anchor.x() * box.x(), (1 - anchor.y()) * box.y())
                .then(object.placement());
        for (Tile.Part part : tile.drawn(gid, box)) {
            add(
                    part.figure(),
                    part.placement().then(corner),
                    object.id(),
                    labels.over(part.labels()),
                    layer,
                    object.own());
        }
    }

    private void add(Figure figure, Affine inLayer, @Nullable String id, Labels labels, Layer layer, Element source) {
        budget.spend(labels.bytes());
        Shape shape =
                place(figure, inLayer.moved(layer.offset().x(), layer.offset().y()), source);
        if (shape != null) {
            var tagged = new TaggedShape(
                    shape, new Tags(id, layer.name().isEmpty() ? null : layer.name(), null, labels.json()));
            budget.countShape();
            budget.reserve(tagged.bytes());
            shapes.add(tagged);
        }
    }

    private @Nullable Shape place(Figure figure, Affine at, Element source) {
        try {
            return figures.place(figure, at);
        } catch (InvalidInputException e) {
            throw source.fault(e.faults().get(0).detail());
        }
    }
}
