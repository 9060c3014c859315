package dev.hitbox.io.table;

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller says about a table's rows and columns. */
public final class TableOptions {
    private static final Option<ShapeType> TYPE = new Option<>(
            "type",
            new Choice<>(ShapeSchema.TYPES, null),
            "For CSV and Arrow: the type of every shape. By default a `type` column or the columns present decide.");

    static final Option<String> COLUMNS = new Option<>(
            "columns",
            new Text<>(TableOptions::checkedColumns, null),
            "For CSV and Arrow: fields and their columns, by header or by position from 1, as in"
                    + " `x:bb_left,y:bb_top,width:5,height:6`. With positions only, a CSV needs no header and may be"
                    + " separated by spaces. Besides a shape's own, the fields are `id`, `layer`, `group`, `score`,"
                    + " `angleRadians`, `diameter`, `x3`, `y3` and on, `geometry`, `bbox` (a cell of x, y, width,"
                    + " height) and `corners` (a cell of minX, minY, maxX, maxY).");

    private static final Option<String> GEOMETRY_COLUMN = new Option<>(
            "geometryColumn",
            ValueType.NAME,
            "For CSV and Arrow: the column of WKT or WKB. Empty for none. By default the only one, the primary one or"
                    + " the one called `geometry`.");

    /** Those that bear on any table. */
    public static final List<Option<?>> OPTIONS = Stream.<Option<?>>concat(
                    Stream.of(TYPE, COLUMNS, GEOMETRY_COLUMN), FileOptions.TAGS.stream())
            .toList();

    private final @Nullable ShapeType type;
    private final List<ColumnRef> refs;
    private final Set<Role> declined = new HashSet<>();

    public TableOptions(ReadContext context) {
        Options options = context.options();
        type = options.find(TYPE);
        refs = new ArrayList<>(options.has(COLUMNS) ? ColumnRef.parse(options.get(COLUMNS)) : List.of());
        add(options, FileOptions.ID_COLUMN, Role.ID);
        add(options, FileOptions.LAYER_COLUMN, Role.LAYER);
        add(options, FileOptions.GROUP_COLUMN, Role.GROUP);
        add(options, FileOptions.SCORE_COLUMN, Role.SCORE);
        add(options, GEOMETRY_COLUMN, Role.GEOMETRY);
        refs.removeIf(ref -> ref.role().equals(Role.SCORE) && !context.needsScores());
    }

    /** The text is kept as it was typed, since a refusal may offer it back with more columns. */
    private static String checkedColumns(String text) {
        ColumnRef.parse(text);
        return text;
    }

    private void add(Options options, Option<String> option, Role role) {
        String column = options.find(option);
        if ("".equals(column)) {
            declined.add(role);
        } else if (column != null) {
            var ref = new ColumnRef(role, column, option.name());
            refs.forEach(ref::requireNoClash);
            refs.add(ref);
        }
    }

    /** The type of every row, if the caller gave one. */
    @Nullable
    ShapeType type() {
        return type;
    }

    List<ColumnRef> refs() {
        return refs;
    }

    /** Whether the caller said, by an empty option, that no column has the role. */
    boolean declines(Role role) {
        return declined.contains(role);
    }

    public boolean namesGeometry() {
        return !geometryNames().isEmpty();
    }

    /** The columns of geometry that the caller named. */
    List<String> geometryNames() {
        return refs.stream()
                .filter(ref -> ref.role().isGeometry() && !ref.isPosition())
                .map(ColumnRef::column)
                .toList();
    }

    /** The columns of geometry, from 0, if the caller gave them all by position; otherwise none. */
    public int[] geometryPositions() {
        return refs.stream()
                .filter(ref -> ref.role().isGeometry() && geometryNames().isEmpty())
                .mapToInt(ref -> Integer.parseInt(ref.column()) - 1)
                .toArray();
    }
}
