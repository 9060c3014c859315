package dev.hitbox.option;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.value.Names;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values that one request gives to its route's options. Each is checked as it arrives. The query string wins over
 * the body, so that a script can vary a saved request.
 */
public final class Options {
    private final Names<Option<?>> known;
    private final Map<String, String> queryTexts = new HashMap<>();
    private final Map<String, Object> values = new HashMap<>();

    /** No values yet, for the options of a route as {@link #named} makes them. */
    public Options(Names<Option<?>> known) {
        this.known = known;
    }

    @SafeVarargs
    public static Names<Option<?>> named(Collection<? extends Option<?>>... groups) {
        var all = new ArrayList<Option<?>>();
        for (var group : groups) {
            all.addAll(group);
        }
        return Names.of(
                all,
                option -> option.alias() == null ? List.of(option.name()) : List.of(option.name(), option.alias()));
    }

    public Names<Option<?>> known() {
        return known;
    }

    /** The option of that name. One such as {@code against.idColumn} is that option for one list's files. */
    public @Nullable Option<?> option(String name) {
        int dot = name.indexOf('.');
        Option<?> option = known.find(name.substring(dot + 1));
        return option == null || dot < 0
                ? option
                : new Option<>(Names.fold(name.substring(0, dot + 1)) + option.name(), option.type(), option.text());
    }

    /** The names of those that were given a value for one list. */
    public List<String> perList() {
        return values.keySet().stream()
                .filter(name -> name.contains(".") && !"".equals(values.get(name)))
                .sorted()
                .toList();
    }

    /** A copy in which the options for that list take the place of the general ones, even if they are empty. */
    public Options forList(String list) {
        var own = new Options(known);
        own.values.putAll(values);
        String prefix = list + ".";
        for (Set<String> given : List.of(values.keySet(), queryTexts.keySet())) {
            for (String name : given) {
                if (name.startsWith(prefix)) {
                    own.values.compute(name.substring(prefix.length()), (key, general) -> values.get(name));
                }
            }
        }
        return own;
    }

    /** All those of a query string. */
    public void putQuery(@Nullable String query) {
        for (String pair : query == null ? new String[0] : query.split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                putFromQuery(decode(parts[0]), parts.length == 1 ? "" : decode(parts[1]));
            }
        }
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw InvalidInputException.of(Quote.of(text) + " in the query string has a stray %. Write it as %25.");
        }
    }

    /** From the query string, or from a form's field. */
    public void putFromQuery(String name, String text) {
        Option<?> option = option(name);
        if (option == null) {
            throw InvalidInputException.of(known.unknown(name, "query option"));
        }
        String before = queryTexts.put(option.name(), text);
        if (before != null && !before.equals(text)) {
            throw option.fault("The option " + option.name() + " is given twice. Keep one.");
        }
        try {
            Object value =
                    text.isEmpty() ? option.type().empty() : option.type().parse(text);
            values.compute(option.name(), (key, fromBody) -> value);
        } catch (InvalidInputException e) {
            throw e.placed(fault -> Violation.at(option.pointer(), fault.detail() + " (in the query string or form)"));
        }
    }

    public <T> void putFromBody(Option<T> option, T value) {
        if (!queryTexts.containsKey(option.name())) {
            values.putIfAbsent(option.name(), value);
        }
    }

    public boolean has(Option<?> option) {
        return values.containsKey(option.name());
    }

    /** Whether it was given, and with a value that is more than an empty name. */
    public boolean hasValue(Option<?> option) {
        return has(option) && !"".equals(values.get(option.name()));
    }

    /** The value that was given, else the default, else null. */
    @SuppressWarnings("unchecked") // Each value was parsed by the option of its name.
    public <T> @Nullable T find(Option<T> option) {
        return has(option) ? (T) values.get(option.name()) : option.fallback();
    }

    /** The value that was given, else the default. An option without one is required. */
    public <T> T get(Option<T> option) {
        T value = find(option);
        if (value == null) {
            throw option.fault(option.name() + " is required. " + option.text().replace("`", ""));
        }
        return value;
    }

    /** For an option whose default depends on others. */
    public <T> T get(Option<T> option, T fallback) {
        return Objects.requireNonNullElse(find(option), fallback);
    }
}
