package dev.hitbox.option;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values that an option may have, and how they are written. Faults are placed by the caller. */
public sealed interface ValueType<T> {
    /** Reads text that is not empty. */
    T parse(String text);

    /** What {@code ?option=} stands for; null if it is as if the option were not given. */
    default @Nullable T empty() {
        return null;
    }

    default void check(T value) {}

    /** A number; both ends are allowed. */
    record Real(double least, double most) implements ValueType<Double> {
        /** A length, a speed or the like: from 0 to the largest coordinate. */
        public static final Real MAGNITUDE = new Real(0, Coordinates.MAX_MAGNITUDE);

        @Override
        public Double parse(String text) {
            return NumberText.within(NumberText.parse(text), least, most);
        }

        @Override
        public void check(Double value) {
            NumberText.within(value, least, most);
        }
    }

    /** A whole number; both ends are allowed. Without an upper end, any that is too large for an int becomes the largest. */
    record Whole(int least, int most) implements ValueType<Integer> {
        public Whole(int least) {
            this(least, Integer.MAX_VALUE);
        }

        @Override
        public Integer parse(String text) {
            int value = NumberText.whole(NumberText.parse(text), least);
            check(value);
            return value;
        }

        @Override
        public void check(Integer value) {
            NumberText.within(NumberText.whole(value, least), least, most);
        }
    }

    /** True or false. A bare {@code ?option} is true. */
    record Flag() implements ValueType<Boolean> {
        @Override
        public Boolean parse(String text) {
            return switch (text.strip().toLowerCase(Locale.ROOT)) {
                case "true" -> true;
                case "false" -> false;
                default -> throw InvalidInputException.of("Must be true or false, but is " + Quote.of(text) + ".");
            };
        }

        @Override
        public Boolean empty() {
            return true;
        }
    }

    /**
     * One of a closed set of words.
     *
     * @param schemaName the name of its type in the API's document, and so in generated clients; null for none
     * @param parser it may also take values of another form, which the API's document does not list
     */
    record Choice<T>(Names<T> names, @Nullable String schemaName, Function<String, T> parser) implements ValueType<T> {
        public Choice(Names<T> names, @Nullable String schemaName) {
            this(names, schemaName, text -> names.require(text, "value"));
        }

        /** An enum's constants, under their {@linkplain Names#label labels}. */
        public static <E extends Enum<E>> Choice<E> of(Class<E> type) {
            return new Choice<>(Names.of(List.of(type.getEnumConstants()), value -> List.of(Names.label(value))), null);
        }

        public Choice<T> named(String name) {
            return new Choice<>(names, name, parser);
        }

        @Override
        public T parse(String text) {
            return parser.apply(text);
        }
    }

    /** Text with a syntax of its own. */
    record Text<T>(Function<String, T> parser, @Nullable T empty) implements ValueType<T> {
        /** A name of the caller's own, such as a column's. An empty one says to take none. */
        public static final Text<String> NAME = new Text<>(name -> name, "");

        /** Any text. If it is empty, the option is as if not given. */
        public static final Text<String> ANY = new Text<>(text -> text, null);

        @Override
        public T parse(String text) {
            return parser.apply(text);
        }
    }

    /**
     * Values with commas between, which JSON may also give as a list.
     *
     * @param implied {@linkplain Names#fold folded} words that may be listed, and change nothing
     */
    record ListOf<T>(ValueType<T> item, Set<String> implied) implements ValueType<List<T>> {
        @Override
        public List<T> parse(String text) {
            return of(List.of(text.split(",")));
        }

        public List<T> of(List<String> items) {
            return items.stream()
                    .filter(text -> !text.isBlank() && !implied.contains(Names.fold(text)))
                    .map(text -> item.parse(text.strip()))
                    .distinct()
                    .toList();
        }

        @Override
        public List<T> empty() {
            return List.of();
        }
    }

    /** Pairs of names: text with a syntax of its own or, in JSON, a list of lists of two. */
    record NamePairs<T>(Function<String, T> parser, Function<List<Map.Entry<String, String>>, T> ofPairs)
            implements ValueType<T> {
        @Override
        public T parse(String text) {
            return parser.apply(text);
        }
    }
}
