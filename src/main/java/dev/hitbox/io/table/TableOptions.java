package dev.hitbox.io.table;

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.shape.ShapeSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a caller says about a table's rows and columns. */
public final class TableOptions {
    /** Those that bear on any table. */
    public static final List<Option> OPTIONS = List.of(
            Option.TYPE,
            Option.COLUMNS,
            Option.ID_COLUMN,
            Option.LAYER_COLUMN,
            Option.GROUP_COLUMN,
            Option.SCORE_COLUMN,
            Option.GEOMETRY_COLUMN,
            Option.IGNORE_COLUMNS);

    private final @Nullable ShapeType type;
    private final List<ColumnRef> refs;
    private final Set<Role> declined = new HashSet<>();

    public TableOptions(ReadContext context) {
        Options options = context.options();
        type = options.has(Option.TYPE)
                ? options.parsed(Option.TYPE, ShapeType.AABB, name -> ShapeSchema.TYPES.require(name, "shape type"))
                : null;
        refs = new ArrayList<>(options.parsed(Option.COLUMNS, List.of(), ColumnRef::parse));
        add(options, Option.ID_COLUMN, Role.ID);
        add(options, Option.LAYER_COLUMN, Role.LAYER);
        add(options, Option.GROUP_COLUMN, Role.GROUP);
        add(options, Option.SCORE_COLUMN, Role.SCORE);
        add(options, Option.GEOMETRY_COLUMN, Role.GEOMETRY);
        refs.removeIf(ref -> ref.role().equals(Role.SCORE) && !context.needsScores());
    }

    private void add(Options options, Option option, Role role) {
        String column = options.text(option);
        if ("".equals(column)) {
            declined.add(role);
        } else if (column != null) {
            var ref = new ColumnRef(role, column, option.label());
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
