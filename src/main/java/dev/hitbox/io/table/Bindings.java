package dev.hitbox.io.table;

import static dev.hitbox.io.table.Header.ABSENT;

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Roles and their columns, while they are being worked out. No two roles give the same field. */
final class Bindings {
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
                .flatMap(number -> IntStream.of(columnOf(Role.vertex('x', number)), columnOf(Role.vertex('y', number))))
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
