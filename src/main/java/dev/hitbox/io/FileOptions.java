package dev.hitbox.io;

import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Text;
import java.util.List;

/** The options that say how a file is read, other than those that one format declares for itself. */
public final class FileOptions {
    /** The column that every file has: its name, without folders or extension. */
    public static final String FILE_COLUMN = "_file";

    public static final Option<String> ID_COLUMN = new Option<>(
            "idColumn",
            Text.NAME,
            "The file's column or property to use as `id`. Empty for none, or for a GeoJSON feature's own.");

    public static final Option<String> LAYER_COLUMN = new Option<>(
            "layerColumn",
            Text.NAME,
            "The file's column or property to use as `layer`. Empty for none. For COCO, `category` is the category's"
                    + " name.");

    public static final Option<String> GROUP_COLUMN = new Option<>(
            "groupColumn",
            Text.NAME,
            "The file's column or property to use as `group`, or several with commas between. Empty for none. Required"
                    + " if one called `group` has several values or, in matching and suppression, one named like an"
                    + " image or frame. For COCO, `file_name` is the name of the image. `_file` is the file's own name without folders or extension; several files in one list need this option.");

    public static final Option<String> SCORE_COLUMN = new Option<>(
            "scoreColumn",
            Text.NAME,
            "The file's column or property to use as `score`. By default `score`, `confidence` or `conf`. Empty for"
                    + " none.");

    public static final Option<String> IGNORE_COLUMNS = new Option<>(
            "ignoreColumns",
            Text.ANY,
            "Columns or properties, with commas between, that are no part of the shapes or their tags, whatever they"
                    + " are called.");

    /** Those of every format whose records have columns or properties. */
    public static final List<Option<?>> TAGS =
            List.of(ID_COLUMN, LAYER_COLUMN, GROUP_COLUMN, SCORE_COLUMN, IGNORE_COLUMNS);

    public static final Option<String> LAYERS = new Option<>(
            "layers",
            Text.ANY,
            "For a Tiled map: the layers to take, with commas between; a name may be in double quotes. All by default.");

    static final Option<String> CHARSET = new Option<>(
            "charset",
            Text.ANY,
            "The encoding of every file that has no byte order mark and declares none, such as `windows-1252`. UTF-8"
                    + " by default.");

    private FileOptions() {}
}
