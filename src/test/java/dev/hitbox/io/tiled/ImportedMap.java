package dev.hitbox.io.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Uploads;
import dev.hitbox.option.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** What reading a map gave. */
record ImportedMap(List<TaggedShape> tagged, List<String> warnings) {
    /** A 16 × 16 tile whose one shape, a box of 4 × 2 near its top left, shows every flip. */
    static final String LEDGE =
            "<tile id='0'><objectgroup><object x='1' y='3' width='4' height='2'/></objectgroup></tile>";

    static String tmx(String content) {
        return "<map orientation='orthogonal' tilewidth='16' tileheight='16'>" + content + "</map>";
    }

    static String tileset(String attributes, String content) {
        return "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' " + attributes + ">" + content
                + "</tileset>";
    }

    static String objects(String content) {
        return "<objectgroup name='things'>" + content + "</objectgroup>";
    }

    static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    static String row(long... gids) {
        return "<layer name='ground' width='%d' height='1'><data encoding='csv'>%s</data></layer>"
                .formatted(gids.length, Arrays.toString(gids).replaceAll("[\\[\\]]", ""));
    }

    /** {@code solid} is null if the request does not say. */
    static Options options(String layers, String solid, boolean merge) {
        var options = new Options(Options.named(new TiledSource().options()));
        options.putFromQuery("layers", layers);
        options.putFromQuery("merge", String.valueOf(merge));
        if (solid != null) {
            options.putFromQuery("solidLayers", solid);
        }
        return options;
    }

    /** The further files are given as name, text, name, text. */
    static ImportedMap read(String map, String... files) {
        return read(options("", null, false), Budget.standard(), map, files);
    }

    static ImportedMap read(Options options, Budget budget, String map, String... files) {
        var uploads = new ArrayList<InputFile>(List.of(Uploads.named("level", map)));
        for (int i = 0; i < files.length; i += 2) {
            uploads.add(Uploads.named(files[i], files[i + 1]));
        }
        var warnings = new Warnings();
        var shapes = new ArrayList<TaggedShape>();
        TiledShapes.read(uploads, options, Set.of(), budget, warnings, shapes::add);
        return new ImportedMap(shapes, warnings.list());
    }

    List<Shape> shapes() {
        return tagged.stream().map(TaggedShape::shape).toList();
    }

    static void assertNear(Vec actual, double x, double y) {
        assertThat(new double[] {actual.x(), actual.y()}).containsExactly(new double[] {x, y}, within(1e-9));
    }
}
