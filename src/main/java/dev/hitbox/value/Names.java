package dev.hitbox.value;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A closed set of names that match whatever their case, underscores, hyphens or spaces. */
public final class Names<T> {
    private final Map<String, T> byName = new HashMap<>();
    private final Set<String> labels = new LinkedHashSet<>();

    private Names() {}

    /** Each value under its spellings, of which the first is the one that messages show. */
    public static <T> Names<T> of(Collection<T> values, Function<T, List<String>> spellings) {
        var names = new Names<T>();
        for (T value : values) {
            names.labels.add(spellings.apply(value).get(0));
            for (String spelling : spellings.apply(value)) {
                names.byName.put(spelling, value);
                names.byName.put(fold(spelling), value);
            }
        }
        return names;
    }

    /** A constant's name in the API: {@code BRUTE_FORCE} is {@code bruteForce}. */
    public static String label(Enum<?> value) {
        var label = new StringBuilder();
        boolean newWord = false;
        for (int i = 0; i < value.name().length(); i++) {
            char c = value.name().charAt(i);
            if (c != '_') {
                label.append(newWord ? c : Character.toLowerCase(c));
            }
            newWord = c == '_';
        }
        return label.toString();
    }

    /** A name without the differences that do not count. */
    public static String fold(String name) {
        var folded = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c != '_' && c != '-' && !Character.isWhitespace(c) && !Character.isSpaceChar(c)) {
                folded.append(c);
            }
        }
        return folded.toString().toLowerCase(Locale.ROOT);
    }

    /** The names as messages show them. */
    public List<String> labels() {
        return List.copyOf(labels);
    }

    public @Nullable T find(String name) {
        T exact = byName.get(name);
        return exact != null ? exact : byName.get(fold(name));
    }

    /** The value of that name; {@code what} is the kind of name, for the error. */
    public T require(String name, String what) {
        T value = find(name);
        if (value == null) {
            throw InvalidInputException.of(unknown(name, what));
        }
        return value;
    }

    /** A message for a name that is not here, with the nearest that is, unless that is nothing like it. */
    public String unknown(String name, String what) {
        String known = labels.isEmpty() ? "None is taken here." : "Known: " + String.join(", ", labels) + ".";
        return "Unknown " + what + " " + Quote.of(name) + ". " + guess(name) + known;
    }

    /** A question that suggests the nearest name, and a space; empty if none is like it. */
    public String guess(String name) {
        String folded = fold(name.substring(0, Math.min(name.length(), 64)));
        return labels.stream()
                .filter(label -> areAlike(folded, fold(label)))
                .min(Comparator.comparingInt(label -> editDistance(folded, fold(label))))
                .map(nearest -> "Did you mean '" + nearest + "'? ")
                .orElse("");
    }

    private static boolean areAlike(String a, String b) {
        boolean abridged = Math.min(a.length(), b.length()) > 2 && (a.contains(b) || b.contains(a));
        return abridged || editDistance(a, b) <= Math.max(1, Math.min(a.length(), b.length()) / 3);
    }

    /** Whether a name is a known one but for one slip of the finger. */
    public static boolean isMisspelling(String name, String known) {
        return name.length() <= 2 * known.length() && editDistance(fold(name), fold(known)) == 1;
    }

    /** Insertions, deletions, changes and swaps of neighbours each count one. */
    private static int editDistance(String a, String b) {
        var cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
