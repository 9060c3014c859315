package dev.hitbox.query.pairs;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.ListOf;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A column of a list of pairs: a measure of the pair, an attribute of one of its shapes, or its place on a map. */
public sealed interface Field permits PairField, Field.Attribute, Field.Geometry {
    Option<List<Field>> OPTION = new Option<>(
            "fields",
            new ListOf<>(
                    new Choice<Field>(PairField.names(), "PairField", Field::parse), Set.of("a", "b", "ida", "idb")),
            "Each pair or hit has its positions and ids, these fields, and no others; nothing else is computed. In the"
                    + " query string, write `area,iou`. `a.NAME` and `b.NAME` give that column, property or `data` key of"
                    + " either shape; a generated client sends those in the query string. For pairs, not with `detail`,"
                    + " and `iou` by default with `match`. For nearest, `a` is the query, and the default is"
                    + " `distance,pointA,pointB`.");

    private static Field parse(String text) {
        if (text.startsWith("a.") || text.startsWith("b.")) {
            return new Attribute(text.startsWith("a."), text.substring(2));
        }
        Field measure = PairField.names().find(text);
        if (measure == null) {
            throw InvalidInputException.of(PairField.names().unknown(text, "value")
                    + " For a column or property of the shapes, write a.NAME or b.NAME.");
        }
        return measure;
    }

    /** The name in the API. */
    String label();

    /** The names of the attributes that a request asks for, of either list. */
    static Set<String> attributeNames(Options options) {
        return options.get(OPTION, List.of()).stream()
                .filter(Attribute.class::isInstance)
                .map(field -> ((Attribute) field).name)
                .collect(Collectors.toSet());
    }

    static List<Field> withGeometry(List<Field> fields) {
        return Stream.concat(fields.stream(), Stream.of(new Geometry())).toList();
    }

    /** Refuses an attribute that no shape of its list has. */
    static void check(List<Field> fields, Scene first, Scene second) {
        for (Field field : fields) {
            if (field instanceof Attribute attribute) {
                Scene scene = attribute.ofA ? first : second;
                if (!scene.isEmpty() && scene.attributes().find(attribute.name) == null) {
                    throw OPTION.fault(scene.attributes().unknown(attribute.name, attribute.prefix()));
                }
            }
        }
    }

    /** A column, property or {@code data} key of the first shape or the second. */
    record Attribute(boolean ofA, String name) implements Field {
        private String prefix() {
            return ofA ? "a." : "b.";
        }

        @Override
        public String label() {
            return prefix() + name;
        }
    }

    /** The {@link PairGeometry}, which only a format asks for. */
    record Geometry() implements Field {
        @Override
        public String label() {
            return "geometry";
        }
    }
}
