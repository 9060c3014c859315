package dev.hitbox.io.table;

import static dev.hitbox.io.table.Columns.Bindings.Source.INFERRED;
import static dev.hitbox.io.table.Columns.Bindings.Source.STATED;

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.table.Columns.Bindings;
import dev.hitbox.value.Names;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the columns that have only one reading, though not a field's own name. It never overrules a complete
 * description, except a bare x and y, which are often a centroid or a position in another frame.
 */
record ColumnInference(
        Header header, Sample sample, @Nullable ShapeType type, Bindings given) {
    private static final Set<String> GEOMETRY_NAMES = Set.of("geometry", "geom", "thegeom", "wkt", "wkb");

    static boolean isNamedLikeGeometry(Header.Name name) {
        return GEOMETRY_NAMES.contains(Names.fold(name.word()));
    }

    /** Whether the column is the one to take of several that hold geometry. */
    static boolean isPreferredGeometry(Header header, int column, int primary) {
        return column == primary
                || (primary == Header.ABSENT
                        && Names.fold(header.names().get(column).word()).equals(Role.GEOMETRY.label()));
    }

    /** Binds the columns that options left open. {@code primary} is as in {@link TableReader.TablePreview}. */
    Bindings complete(int primary, boolean seeksWellKnown) {
        if (given.has(Role.GEOMETRY)) {
            return given;
        }
        Bindings found = describes(given)
                ? given.copy()
                : (seeksWellKnown ? wellKnown(primary) : Optional.<Bindings>empty())
                        .or(this::respelled)
                        .or(this::prefixed)
                        .or(this::boxCell)
                        .or(this::place)
                        .orElseGet(given::copy);
        if (found.has(Role.TYPE)) {
            bindNamed(found, Role.DIAMETER::equals);
        }
        boolean mayHaveVertices = type == null
                ? !found.has(Role.of(ShapeField.RADIUS))
                : type == ShapeType.POLYGON || type == ShapeType.POLYLINE;
        if (mayHaveVertices && !found.has(Role.of(ShapeField.POINTS))) {
            bindNamed(found, Role::isVertex);
        }
        if (type == ShapeType.OBB || (type == null && hasOnlyCentredBoxes(found))) {
            bindNamed(found, Role::isAngle);
        }
        return found;
    }

    private boolean describes(Bindings bindings) {
        return !bindings.descriptions(type).isEmpty();
    }

    private boolean hasPoint() {
        return ShapeSchema.POINT.isCompleteIn(given.fields());
    }

    /** Whether a description found elsewhere may take the place of what is bound. */
    private boolean mayReplace() {
        return (given.fields(STATED) & ~ShapeField.ANGLE_DEGREES.bit()) == 0 && !(given.has(Role.TYPE) && hasPoint());
    }

    private static boolean hasOnlyCentredBoxes(Bindings bindings) {
        List<ShapeSchema> boxes = bindings.descriptions(ShapeType.AABB);
        return boxes.contains(ShapeSchema.BOX_BY_CENTER) && (boxes.size() == 1 || bindings.has(Role.TYPE));
    }

    /** The preferred column of WKT or WKB, else the first. One such cell among notes does not overrule an x and y. */
    private Optional<Bindings> wellKnown(int primary) {
        IntStream byCells = IntStream.range(0, header.size())
                .filter(column -> !header.names().get(column).ignored())
                .filter(column -> {
                    List<String> cells = sample.values(column);
                    long count = cells.stream().filter(WellKnownGeometry::isIn).count();
                    return hasPoint() ? 2 * count > cells.size() : count > 0;
                });
        IntStream byName =
                IntStream.of(header.where(ColumnInference::isNamedLikeGeometry)).filter(column -> !hasPoint());
        return IntStream.concat(
                        byCells, byName.filter(column -> sample.values(column).isEmpty()))
                .filter(column -> (given.fields(STATED) & ~(hasPoint() ? 0 : ShapeField.RADIUS.bit())) == 0)
                .boxed()
                .max(Comparator.comparing(column -> isPreferredGeometry(header, column, primary)))
                .map(column -> replacedBy(Map.of(Role.GEOMETRY, column)));
    }

    /** With x_center or diameter. */
    private Optional<Bindings> respelled() {
        Bindings found = given.copy();
        int wanted = ShapeSchema.CIRCLE_BY_CENTER.required();
        bindNamed(found, role -> (role.fields() & wanted) != 0);
        return Optional.of(found).filter(this::describes);
    }

    /** With the one prefix under which the names describe a shape. Two, as in pred_x and true_x, are for the caller. */
    private Optional<Bindings> prefixed() {
        var byPrefix = new LinkedHashMap<String, Map<Role, Integer>>();
        for (int column = 0; column < header.size(); column++) {
            String name = header.names().get(column).word();
            for (Matcher gap = Header.WORD_BREAK.matcher(name); gap.find(); ) {
                Role role = Role.find(name.substring(gap.end()));
                if (role != null
                        && (role.fields() != 0 || role.isVertex())
                        && !role.isBoxCell()
                        && sample.mayHold(column, Sample::isNumeric)) {
                    byPrefix.computeIfAbsent(
                                    Names.fold(name.substring(0, gap.start())), unused -> new LinkedHashMap<>())
                            .putIfAbsent(role, column);
                    break;
                }
            }
        }
        List<Bindings> complete = byPrefix.values().stream()
                .filter(columns -> mayReplace() && columns.size() > 1)
                .map(this::replacedBy)
                .filter(found -> describes(found) && !(hasPoint() && isAmbiguous(found)))
                .limit(2)
                .toList();
        return complete.size() == 1 ? Optional.of(complete.get(0)) : Optional.empty();
    }

    private boolean isAmbiguous(Bindings found) {
        return type == null
                && found.vertexColumns().length == 0
                && found.descriptions(null).contains(ShapeSchema.SEGMENT);
    }

    private Optional<Bindings> boxCell() {
        for (int column = 0; column < header.size() && mayReplace(); column++) {
            Role role = Role.find(header.names().get(column));
            if (role != null && role.isBoxCell() && sample.mayHold(column, NumberLists::isBox)) {
                return Optional.of(replacedBy(Map.of(role, column))).filter(this::describes);
            }
        }
        return Optional.empty();
    }

    /** With a longitude for x and a latitude for y, where the table has neither: those called just that, or the only ones. */
    private Optional<Bindings> place() {
        Bindings found = given.copy();
        for (ShapeField axis : List.of(ShapeField.X, ShapeField.Y)) {
            int[] named = IntStream.of(header.where(name -> name.isDegreesOf(axis)))
                    .filter(column -> sample.mayHold(column, Sample::isNumeric))
                    .toArray();
            IntStream.of(named)
                    .filter(column -> named.length == 1
                            || !Header.WORD_BREAK
                                    .matcher(header.names().get(column).word().strip())
                                    .find())
                    .forEach(column -> found.bindIfFree(Role.of(axis), column, INFERRED));
        }
        return Optional.of(found).filter(place -> ShapeSchema.POINT.isCompleteIn(place.fields(INFERRED)));
    }

    /** The tags, any angle and whatever the caller stated, with other columns for the rest of the geometry. */
    private Bindings replacedBy(Map<Role, Integer> columns) {
        Bindings found = given.copy();
        found.unbindIf(binding -> binding.role().isGeometry()
                && binding.source() != STATED
                && !binding.role().isAngle());
        columns.forEach((role, column) -> found.bindIfFree(role, column, INFERRED));
        return found;
    }

    /** Binds the free columns of numbers whose names suggest such a role. */
    private void bindNamed(Bindings bindings, Predicate<Role> wanted) {
        List<Integer> taken = given.all().stream().map(Bindings.Binding::column).toList();
        for (int column = 0; column < header.size(); column++) {
            Role role = Role.find(header.names().get(column));
            if (role != null
                    && wanted.test(role)
                    && !taken.contains(column)
                    && sample.mayHold(column, Sample::isNumeric)) {
                bindings.bindIfFree(role, column, INFERRED);
            }
        }
    }
}
