package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.Cells;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.Text;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller says about a table's rows and columns. */
public final class TableOptions {
    /** The column that YOLO's labels have their class in. */
    public static final String YOLO_CLASS = "class";

    private static final String YOLO = "yolo";

    private static final Option<ShapeType> TYPE = new Option<>(
            "type",
            new Choice<>(ShapeSchema.TYPES, null),
            "For CSV and Arrow: the type of every shape. By default a `type` column or the columns present decide.");

    public static final Option<String> COLUMNS = new Option<>(
            "columns",
            new Text<>(TableOptions::checkedColumns, null),
            "For CSV and Arrow: fields and their columns, by header or by position from 1, as in"
                    + " `x:bb_left,y:bb_top,width:5,height:6`. With positions only, a CSV needs no header and may be"
                    + " separated by spaces. Besides a shape's own, the fields are `id`, `layer`, `group`, `score`, `time`,"
                    + " `angleRadians`, `diameter`, `x3`, `y3` and on, `geometry`, `bbox` (a cell of x, y, width,"
                    + " height) and `corners` (a cell of minX, minY, maxX, maxY). `yolo` alone reads YOLO's labels: a class, a box by its centre or a polygon, and perhaps a score.");

    private static final Option<String> GEOMETRY_COLUMN = new Option<>(
            "geometryColumn",
            Text.NAME,
            "For CSV and Arrow: the column of WKT or WKB. Empty for none. By default the only one, the primary one or"
                    + " the one called `geometry`.");

    /** Those that bear on any table. */
    public static final List<Option<?>> OPTIONS = Stream.<Option<?>>concat(
                    Stream.of(TYPE, COLUMNS, GEOMETRY_COLUMN), FileOptions.TAGS.stream())
            .toList();

    private final @Nullable ShapeType type;
    private final boolean yolo;
    private final List<ColumnRef> refs;
    private final Set<Role> declined = new HashSet<>();

    public TableOptions(ReadContext context) {
        Options options = context.options();
        type = options.find(TYPE);
        yolo = YOLO.equalsIgnoreCase(options.find(COLUMNS));
        refs = new ArrayList<>(ColumnRef.stated(options));
        if (yolo && !options.has(FileOptions.LAYER_COLUMN)) {
            refs.add(new ColumnRef(Role.LAYER, YOLO_CLASS, FileOptions.LAYER_COLUMN.name()));
        }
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

    public boolean isYolo() {
        return yolo;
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

    /**
     * A caller's choice of column for a role.
     *
     * @param column a name or, in a mapping of fields, also a position from 1
     * @param option the option that made the choice
     */
    record ColumnRef(Role role, String column, String option) {
        private static final String COLUMNS = "columns";
        private static final Pattern POSITION = Pattern.compile("[0-9]{1,5}");

        static List<ColumnRef> stated(Options options) {
            return options.has(TableOptions.COLUMNS) ? parse(options.get(TableOptions.COLUMNS)) : List.of();
        }

        /** From {@code x:bb_left,width:5}. A piece without a colon goes on with the name before it. */
        static List<ColumnRef> parse(String text) {
            if (YOLO.equalsIgnoreCase(text)) {
                return List.of();
            }
            var refs = new ArrayList<ColumnRef>();
            for (String entry : text.split(",(?=[^,:]*+:)", -1)) {
                String[] parts = entry.replaceFirst(",\\s*+$", "").split(":", 2);
                if (parts.length < 2 || parts[1].isBlank()) {
                    throw InvalidInputException.of(Quote.of(entry) + " is not a field and its column. Write them as"
                            + " x:bb_left,y:bb_top, or by positions from 1 as x:3,y:4.");
                }
                Role role = Role.find(parts[0].strip());
                if (role == null) {
                    throw InvalidInputException.of(Role.NAMES.unknown(parts[0].strip(), "field")
                            + " The field comes before the colon, and the column after it.");
                }
                var ref = new ColumnRef(role, parts[1].strip(), COLUMNS);
                refs.forEach(ref::requireNoClash);
                refs.add(ref);
            }
            return refs;
        }

        /** A group may come from several columns. */
        void requireNoClash(ColumnRef other) {
            if ((role.equals(other.role) && !role.equals(Role.GROUP)) || (role.fields() & other.role.fields()) != 0) {
                throw InvalidInputException.of(
                        other.describe() + " and " + describe() + ", which give the same field. Keep one.");
            }
        }

        boolean isPosition() {
            return option.equals(COLUMNS) && POSITION.matcher(column).matches();
        }

        /** Whether it asks for the groups that a file has by name, which this one lacks. */
        boolean isForGroupsAbsentFrom(Header header) {
            return role.equals(Role.GROUP)
                    && Names.fold(column).equals(TagReader.GROUP)
                    && header.find(column).length == 0;
        }

        /** One column or, for a group, as many as are listed. */
        int[] resolve(Header header) {
            if (role.equals(Role.GROUP) && column.contains(",") && header.find(column).length == 0) {
                return Stream.of(column.split(",", -1))
                        .flatMapToInt(name -> IntStream.of(new ColumnRef(role, name.strip(), option).resolve(header)))
                        .toArray();
            }
            if (column.equals(FileOptions.FILE_COLUMN)
                    && List.of(Role.ID, Role.LAYER, Role.GROUP).contains(role)
                    && !header.texts().contains(column)) {
                return new int[] {Cells.FILE};
            }
            if (isPosition()) {
                int position = Integer.parseInt(column);
                if (position < 1 || position > header.size()) {
                    throw header.fault(
                            Header.ABSENT, describe() + ", but the positions run from 1 to " + header.size() + ".");
                }
                return new int[] {position - 1};
            }
            int[] found = header.find(column);
            if (found.length != 1) {
                String names = header.namedColumns() == 0
                        ? "The file has no header, so give a position, as in columns=" + role.label() + ":1."
                        : "The columns are " + Quote.all(header.texts()) + ".";
                throw header.fault(
                        Header.ABSENT,
                        describe() + ", but " + (found.length == 0 ? "no" : "more than one") + " column has that name. "
                                + names);
            }
            return found;
        }

        private String describe() {
            return option.equals(COLUMNS)
                    ? "columns has " + Quote.of(role.label() + ":" + column)
                    : option + " is " + Quote.of(column);
        }
    }
}
