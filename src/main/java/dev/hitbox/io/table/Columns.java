package dev.hitbox.io.table;

import static dev.hitbox.io.table.Columns.Bindings.Source.INFERRED;
import static dev.hitbox.io.table.Columns.Bindings.Source.NAMED;
import static dev.hitbox.io.table.Columns.Bindings.Source.STATED;
import static dev.hitbox.io.table.Header.ABSENT;

import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.table.TableOptions.ColumnRef;
import dev.hitbox.value.Names;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which column holds which field: as the caller states, else by the fields' own names, else by inference. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box a column for every cell.
final class Columns {
    /** Shape types that are also kinds of furniture or cargo, and so prove nothing about a column. */
    private static final Set<String> EVERYDAY_TYPES = Set.of("box", "point");

    private static final Pattern ONE_NUMBER = Pattern.compile("-?[0-9]++(?:[.,][0-9]++)?");

    private final Header header;
    private final Bindings bindings;
    private final int[] byField = new int[ShapeField.values().length];
    private final int[] groups;
    private final int[] vertices;

    private final int geometry;
    private final int stated;
    private final int optional;

    Columns(Header header, Sample sample, int primary, TableOptions options) {
        this.header = header;
        Bindings given = named(sample, options);
        given.unbindIf(binding -> options.declines(binding.role()));
        for (ColumnRef ref : options.refs()) {
            if (ref.isForGroupsAbsentFrom(header)) {
                continue;
            }
            int column = ref.resolve(header)[0];
            given.unbindIf(other -> ref.role().isGeometry()
                    && other.role().isGeometry()
                    && other.source() == NAMED
                    && other.column() == column);
            given.bind(ref.role(), column, STATED);
        }
        bindings = new ColumnInference(header, sample, options.type(), given)
                .complete(primary, !options.declines(Role.GEOMETRY));
        Stream.of(ShapeField.ID, ShapeField.LAYER, ShapeField.GROUP)
                .filter(tag -> bindings.has(Role.of(tag)) && !bindings.isStated(Role.of(tag)))
                .forEach(this::requireOnce);
        groups = groupColumns(options);
        vertices = bindings.has(Role.of(ShapeField.POINTS)) ? new int[0] : bindings.vertexColumns();
        geometry = indexFields();
        stated = bindings.fields(STATED);
        optional = bindings.fields(INFERRED) & (ShapeField.RADIUS.bit() | ShapeField.ANGLE_DEGREES.bit());
    }

    private Bindings named(Sample sample, TableOptions options) {
        var named = new Bindings();
        for (int column = 0; column < header.size(); column++) {
            ShapeField field = header.names().get(column).field();
            if (field != null) {
                named.bindIfFree(Role.of(field), column, NAMED);
            }
        }
        Role points = Role.of(ShapeField.POINTS);
        boolean keepsType = options.type() == null && namesShapeTypes(sample.cells(named.columnOf(Role.TYPE)));
        boolean keepsPoints = mayBeVertices(sample.cells(named.columnOf(points)));
        named.unbindIf(binding ->
                binding.role().equals(Role.TYPE) ? !keepsType : binding.role().equals(points) && !keepsPoints);
        return named;
    }

    private static boolean namesShapeTypes(List<String> cells) {
        List<String> types = cells.stream()
                .filter(cell ->
                        ShapeSchema.TYPES.find(cell) != null && ShapeSchema.TYPES.find(cell) != ShapeType.COMPOUND)
                .toList();
        return types.size() == cells.size() || !types.stream().map(Names::fold).allMatch(EVERYDAY_TYPES::contains);
    }

    /** A column named points may also hold the points scored, or WKT. */
    private static boolean mayBeVertices(List<String> cells) {
        return cells.isEmpty()
                || !cells.stream().allMatch(ONE_NUMBER.asMatchPredicate().or(WellKnownGeometry::isIn));
    }

    private int[] groupColumns(TableOptions options) {
        return bindings.isStated(Role.GROUP)
                ? options.refs().stream()
                        .filter(ref -> ref.role().equals(Role.GROUP) && !ref.isForGroupsAbsentFrom(header))
                        .flatMapToInt(ref -> IntStream.of(ref.resolve(header)))
                        .toArray()
                : IntStream.of(of(Role.GROUP))
                        .filter(column -> column != ABSENT)
                        .toArray();
    }

    /** The columns that give the tags. Of those named as a score, one of numbers comes before one of words, such as "high". */
    TagReader.Sources tagSources(Sample sample, TableOptions options, boolean matches) {
        int score = has(Role.SCORE) || options.declines(Role.SCORE)
                ? of(Role.SCORE)
                : TagReader.SCORE_NAMES.stream()
                        .flatMapToInt(name -> IntStream.of(header.find(name)))
                        .filter(column -> !header.names().get(column).ignored())
                        .boxed()
                        .max(Comparator.comparing(
                                column -> sample.mayHold(column, cell -> Sample.isNumeric(cell.replace("%", "")))))
                        .orElse(ABSENT);
        int crowd = IntStream.of(header.where(name -> Names.fold(name.word()).equals(TagReader.CROWD) && matches))
                .findFirst()
                .orElse(ABSENT);
        return new TagReader.Sources(
                of(Role.ID),
                of(Role.LAYER),
                crowd,
                groups,
                score == ABSENT ? new int[0] : new int[] {score},
                isStated(Role.GROUP),
                has(Role.SCORE));
    }

    private int indexFields() {
        Arrays.fill(byField, ABSENT);
        for (Bindings.Binding binding : bindings.all()) {
            ShapeField.in(binding.role().fields()).forEach(field -> byField[field.ordinal()] = binding.column());
        }
        if (vertices.length == 0) {
            return bindings.fields();
        }
        byField[ShapeField.POINTS.ordinal()] = vertices[0];
        // Without a type to say otherwise, the first two vertices are not a segment or a box's corners.
        int ends = bindings.has(Role.TYPE) ? 0 : ShapeSchema.SEGMENT.required();
        return (bindings.fields() | ShapeField.POINTS.bit()) & ~ends;
    }

    /**
     * Refuses a header that gives one of the schema's fields twice, or its lengths in different units.
     *
     * @return the name of a column that states their unit, if any does
     */
    Header.@Nullable Name requireClear(ShapeSchema schema) {
        Header.@Nullable Name measured = null;
        for (ShapeField field : ShapeField.in(schema.required())) {
            if ((bindings.fields(NAMED) & field.bit()) != 0) {
                requireOnce(field);
            }
            Header.Name name = header.names().get(of(field));
            if (name.unitSymbol().isEmpty() || field == ShapeField.ANGLE_DEGREES || isInDegrees(field)) {
                continue;
            }
            if (measured != null && !measured.unitSymbol().equals(name.unitSymbol())) {
                throw header.fault(
                        of(field),
                        Quote.of(measured.text()) + " and " + Quote.of(name.text())
                                + " are in different units. Convert them to one.");
            }
            measured = name;
        }
        return measured;
    }

    private void requireOnce(ShapeField field) {
        int[] found = header.where(name -> name.field() == field);
        if (found.length > 1) {
            throw header.fault(
                    found[1],
                    "The columns " + Quote.of(header.label(found[0])) + " and " + Quote.of(header.label(found[1]))
                            + " both give " + field.label() + ". Rename or remove one, or choose it as in columns="
                            + field.label() + ":" + (found[0] + 1) + ".");
        }
    }

    Header header() {
        return header;
    }

    /** The column of a field of geometry, or {@link Header#ABSENT}. */
    int of(ShapeField field) {
        return byField[field.ordinal()];
    }

    int of(Role role) {
        return bindings.columnOf(role);
    }

    boolean has(Role role) {
        return bindings.has(role);
    }

    boolean isStated(Role role) {
        return bindings.isStated(role);
    }

    /** Whether the field is an x or a y, from a column that is named as a longitude or a latitude. */
    boolean isInDegrees(ShapeField field) {
        return (field == ShapeField.X || field == ShapeField.Y)
                && of(field) != ABSENT
                && !has(Role.GEOMETRY)
                && header.names().get(of(field)).isDegreesOf(field);
    }

    /** The columns x1, y1, x2, y2, x3 and on, if they give the field {@code points}. */
    int[] vertices() {
        return vertices;
    }

    /** The column that the caller mapped to the field, or {@link Header#ABSENT}. */
    int stated(ShapeField field) {
        return (stated() & field.bit()) != 0 ? of(field) : ABSENT;
    }

    /** Whether an angle turns such a box about its centre. A bare x and y might be the centre, or the pivot. */
    boolean turns(ShapeSchema schema) {
        return schema.type() == ShapeType.AABB && (schema != ShapeSchema.BOX || has(Role.BBOX));
    }

    /** The set of {@link ShapeField#bit}s of geometry that have a column. */
    int geometry() {
        return geometry;
    }

    /** Those of them that the caller mapped. */
    int stated() {
        return stated;
    }

    /** Those of them that a row may leave empty: an inferred diameter or angle. */
    int optional() {
        return optional;
    }

    /** The set of {@link ShapeField#bit}s of geometry that the row fills in. */
    int givenIn(Row row) {
        int given = 0;
        for (int rest = geometry; rest != 0; rest &= rest - 1) {
            given |= row.has(byField[Integer.numberOfTrailingZeros(rest)]) ? Integer.lowestOneBit(rest) : 0;
        }
        for (int rest = given & optional; rest != 0; rest &= rest - 1) {
            given ^= Sample.isMissing(row.text(byField[Integer.numberOfTrailingZeros(rest)]))
                    ? Integer.lowestOneBit(rest)
                    : 0;
        }
        return given;
    }

    /** The columns that a row's shape and tags come from, given the {@link ShapeField#bit}s of its description. */
    BitSet used(int fields) {
        var used = new BitSet();
        Stream.of(
                        ShapeField.in(fields).stream().mapToInt(this::of),
                        Stream.of(Role.ID, Role.LAYER, Role.SCORE, Role.TIME, Role.GEOMETRY)
                                .mapToInt(this::of),
                        IntStream.of(has(Role.GEOMETRY) ? ABSENT : of(Role.TYPE)),
                        IntStream.of(groups),
                        IntStream.of(vertices).filter(column -> (fields & ShapeField.POINTS.bit()) != 0))
                .flatMapToInt(columns -> columns)
                .filter(column -> column >= 0)
                .forEach(used::set);
        return used;
    }

    /** Roles and their columns, while they are being worked out. No two roles give the same field. */
    static final class Bindings {
        /** The weakest ground for a binding is first. */
        enum Source {
            /** The column's name or cells have one reading. */
            INFERRED,
            /** The column has a field's own name. */
            NAMED,
            /** The caller said so. */
            STATED
        }

        record Binding(Role role, int column, Source source) {}

        private final Map<Role, Binding> byRole = new LinkedHashMap<>();

        Bindings copy() {
            var copy = new Bindings();
            copy.byRole.putAll(byRole);
            return copy;
        }

        /** Takes the place of any binding that gives one of the same fields. */
        void bind(Role role, int column, Source source) {
            if (role.fields() != 0) {
                byRole.keySet().removeIf(other -> (other.fields() & role.fields()) != 0);
            }
            byRole.put(role, new Binding(role, column, source));
        }

        void bindIfFree(Role role, int column, Source source) {
            if (!has(role) && (role.fields() == 0 || (fields() & role.fields()) == 0)) {
                bind(role, column, source);
            }
        }

        void unbindIf(Predicate<Binding> test) {
            byRole.values().removeIf(test);
        }

        boolean has(Role role) {
            return byRole.containsKey(role);
        }

        int columnOf(Role role) {
            Binding binding = byRole.get(role);
            return binding == null ? ABSENT : binding.column;
        }

        boolean isStated(Role role) {
            Binding binding = byRole.get(role);
            return binding != null && binding.source == Source.STATED;
        }

        List<Binding> all() {
            return List.copyOf(byRole.values());
        }

        /** The set of {@link ShapeField#bit}s that have a column. */
        int fields() {
            return byRole.keySet().stream().mapToInt(Role::fields).sum();
        }

        int fields(Source source) {
            return byRole.values().stream()
                    .filter(binding -> binding.source == source)
                    .mapToInt(binding -> binding.role.fields())
                    .sum();
        }

        /** The columns x1, y1, x2, y2 and on, from x0 if there is one; none unless they give three vertices. */
        int[] vertexColumns() {
            int first = hasVertex(0) ? 0 : 1;
            int[] columns = IntStream.iterate(first, this::hasVertex, number -> number + 1)
                    .flatMap(number ->
                            IntStream.of(columnOf(Role.vertex('x', number)), columnOf(Role.vertex('y', number))))
                    .toArray();
            return columns.length >= 6 ? columns : new int[0];
        }

        private boolean hasVertex(int number) {
            return has(Role.vertex('x', number)) && has(Role.vertex('y', number));
        }

        /** The complete descriptions of that type or, without one, of anything more than a point. */
        List<ShapeSchema> descriptions(@Nullable ShapeType type) {
            // The angle is looked for last, beside a centre.
            int given = fields() | (type == ShapeType.OBB ? ShapeField.ANGLE_DEGREES.bit() : 0);
            return Role.SCHEMAS.stream()
                    .filter(schema -> schema.isCompleteIn(given))
                    .filter(schema -> type == null ? schema != ShapeSchema.POINT : schema.type() == type)
                    .toList();
        }
    }
}
