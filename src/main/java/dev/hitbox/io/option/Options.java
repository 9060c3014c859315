package dev.hitbox.io.option;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.io.value.Names;
import dev.hitbox.io.value.NumberText;
import dev.hitbox.scene.LayerPairs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request's options, from its query string and its body. The query string wins, so that a script can vary a saved
 * request. Values are kept as text and checked when asked for, the same way wherever they came from. An empty
 * value means none: no name for an option that {@link Option#takesNames}, and else no such option.
 */
public final class Options {
    private static final ClassValue<Names<?>> CHOICES = new ClassValue<>() {
        @Override
        protected Names<?> computeValue(Class<?> type) {
            return Names.of(List.of(type.getEnumConstants()), value -> List.of(Names.label((Enum<?>) value)));
        }
    };

    private final Names<Option> known;
    private final Map<Option, Given> given = new EnumMap<>(Option.class);
    private final Set<String> layersInBody = new HashSet<>();

    private record Given(String text, String pointer, boolean inQuery) {}

    /** The options of a route, as made by {@link #named}. */
    public Options(Names<Option> known) {
        this.known = known;
    }

    public static Names<Option> named(Option... options) {
        return Names.of(List.of(options), option -> List.of(option.label()));
    }

    public Names<Option> known() {
        return known;
    }

    public void putFromQuery(String name, String text) {
        Option option = known.require(name, "query option");
        Given before = given.put(option, new Given(text, "/" + option.label(), true));
        if (before != null && !before.text.equals(text)) {
            throw InvalidInputException.at(
                    before.pointer, "The option " + option.label() + " is given twice. Keep one.");
        }
    }

    public void putFromBody(Option option, String text, String pointer) {
        given.putIfAbsent(option, new Given(text, pointer, false));
    }

    public boolean has(Option option) {
        return find(option) != null;
    }

    private @Nullable Given find(Option option) {
        Given value = given.get(option);
        return value == null || (value.text.isEmpty() && !option.takesNames()) ? null : value;
    }

    public @Nullable String text(Option option) {
        Given value = find(option);
        return value == null ? null : value.text;
    }

    /** The option as {@code parser} reads it; a fault that the parser throws is placed at the option. */
    public <T> T parsed(Option option, T fallback, Function<String, T> parser) {
        Given value = find(option);
        if (value == null) {
            return fallback;
        }
        try {
            return parser.apply(value.text);
        } catch (InvalidInputException e) {
            String where = value.inQuery ? " (in the query string or form)" : "";
            throw e.placed(fault -> Violation.at(value.pointer, fault.detail() + where));
        }
    }

    /** Both ends are allowed. */
    public double number(Option option, double fallback, double least, double most) {
        return parsed(option, fallback, text -> NumberText.within(NumberText.parse(text), least, most));
    }

    /** A length, a speed or the like: from 0 to the largest coordinate. */
    public double nonNegative(Option option, double fallback) {
        return number(option, fallback, 0, Coordinates.MAX_MAGNITUDE);
    }

    public int whole(Option option, int fallback, int least) {
        return parsed(option, fallback, text -> NumberText.whole(NumberText.parse(text), least));
    }

    /** False if absent; true for a bare {@code ?name}. */
    public boolean flag(Option option) {
        return parsed(
                option, given.containsKey(option), text -> switch (text.strip().toLowerCase(Locale.ROOT)) {
                    case "true", "" -> true;
                    case "false" -> false;
                    default -> throw InvalidInputException.of("Must be true or false, but is " + Quote.of(text) + ".");
                });
    }

    public <E extends Enum<E>> E choice(Option option, E fallback) {
        Class<E> type = fallback.getDeclaringClass();
        return parsed(option, fallback, text -> type.cast(CHOICES.get(type).require(text, option.label())));
    }

    public Tolerance tolerance() {
        return has(Option.TOLERANCE) ? Tolerance.of(nonNegative(Option.TOLERANCE, 0)) : Tolerance.ROUNDING;
    }

    /** Notes layers that the body's filters name. */
    public void nameLayers(Collection<String> layers) {
        layersInBody.addAll(layers);
    }

    /** The layers that the request's filters name, which a map is then expected to have shapes in. */
    public Set<String> namedLayers() {
        var layers = new HashSet<>(layersInBody);
        String pairs = text(Option.LAYER_PAIRS);
        if (pairs != null && pairs.contains(":")) {
            Stream.of(pairs.split("[,:]")).map(String::strip).forEach(layers::add);
        }
        return layers;
    }

    /** From the text form, {@code bullet:enemy,player:*} or {@code same}, if that was given. */
    public LayerPairs layerPairs(LayerPairs fallback) {
        return parsed(Option.LAYER_PAIRS, fallback, Options::parseLayerPairs);
    }

    private static LayerPairs parseLayerPairs(String text) {
        if (text.strip().equalsIgnoreCase("same")) {
            return LayerPairs.SAME;
        }
        var pairs = new ArrayList<Map.Entry<String, String>>();
        for (String pair : text.split(",", -1)) {
            String[] layers = pair.split(":", -1);
            if (layers.length != 2 || layers[0].isBlank() || layers[1].isBlank()) {
                throw InvalidInputException.of(Quote.of(pair)
                        + " is not a pair of layers. Write them as bullet:enemy,player:*, or give the word same.");
            }
            pairs.add(Map.entry(layers[0].strip(), layers[1].strip()));
        }
        return LayerPairs.of(pairs);
    }
}
